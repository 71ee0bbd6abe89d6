//! Links the puzzles that come with Outwit. The linker drops a crate that nothing names, and its
//! registration with it.
#![deny(unused_crate_dependencies)]

use outwit_barman as _;
use outwit_bridge as _;
use outwit_calculator as _;
use outwit_chomp as _;
use outwit_chutes as _;
use outwit_coins as _;
use outwit_connect_four as _;
use outwit_domineering as _;
use outwit_dots_and_boxes as _;
use outwit_eggs as _;
use outwit_four_glasses as _;
use outwit_hanoi as _;
use outwit_hex as _;
use outwit_mastermind as _;
use outwit_nim as _;
use outwit_octal as _;
use outwit_pancakes as _;
use outwit_pebbles as _;
use outwit_peg_solitaire as _;
use outwit_pig as _;
use outwit_queens as _;
use outwit_sliding as _;
use outwit_spinpossible as _;
use outwit_sudoku as _;
use outwit_tic_tac_toe as _;
use outwit_tiling as _;
use outwit_truel as _;
use outwit_wordle as _;
