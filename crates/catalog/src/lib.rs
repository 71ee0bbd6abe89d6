//! Links the puzzles that come with Outwit. The linker drops a crate that nothing names, and its
//! registration with it.
#![deny(unused_crate_dependencies)]

use outwit_barman as _;
use outwit_calculator as _;
use outwit_four_glasses as _;
use outwit_nim as _;
use outwit_pebbles as _;
use outwit_sliding as _;
use outwit_spinpossible as _;
use outwit_tic_tac_toe as _;
