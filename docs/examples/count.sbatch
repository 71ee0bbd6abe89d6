#!/bin/sh
#SBATCH --array=1-4
#SBATCH --output=shard-%a.log
outwit count pebbles steps=King rows=12 cols=12 --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --checkpoint saved > "shard-$SLURM_ARRAY_TASK_ID.json"
