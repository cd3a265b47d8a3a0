(** * What the core's operations mean

    A term is a real number, a formula is a proposition, and an integer is a real number that
    is [integer]. Sums, products, [exp], [ln], [sin], [cos], [atan], [Rabs] and [PI] are the
    standard library's. The rest is defined here. Every operation is total, with the value 0
    off its domain; each main theorem also states that it never meets such a point.

    This file and Theorems.v are all that one has to read to know what was proved. *)

From Coq Require Export Reals.
From Coq Require Import ClassicalEpsilon List.
From Coquelicot Require Import Coquelicot.
Global Open Scope R_scope.

Definition integer (x : R) : Prop := exists k : Z, x = IZR k.

Definition floor (x : R) : R := IZR (Int_part x).

Definition if_then_else (P : Prop) (yes no : R) : R :=
  if excluded_middle_informative P then yes else no.

(** A number that is not positive has only integer powers. [0 ** 0] is 1. *)
Definition power (x y : R) : R :=
  if_then_else (0 < x) (exp (y * ln x)) (if_then_else (integer y) (powerRZ x (Int_part y)) 0).
Infix "**" := power (at level 30, right associativity) : R_scope.

Definition arcsin (x : R) : R := if_then_else (Rabs x <= 1) (asin x) 0.

(** ** Finite sums and products, over the integers from [low] to [high] *)

Definition range (low high : R) : list R :=
  map (fun k => IZR (Int_part low + Z.of_nat k))
      (seq 0 (Z.to_nat (Int_part high - Int_part low + 1))).

Definition sum (f : R -> R) (low high : R) : R := fold_right Rplus 0 (map f (range low high)).
Definition product (f : R -> R) (low high : R) : R := fold_right Rmult 1 (map f (range low high)).

(** ** Limits, derivatives and Riemann integrals, all finite *)

(** A number with the property, or else 0. *)
Definition the (P : R -> Prop) : R :=
  match excluded_middle_informative (exists x, P x) with
  | left some => proj1_sig (constructive_indefinite_description P some)
  | right _ => 0
  end.

Definition has_limit (f : R -> R) (a : R) : Prop := exists l : R, is_lim f a l.
Definition limit (f : R -> R) (a : R) : R := the (fun l => is_lim f a l).

Definition has_tail_limit (f : R -> R) : Prop := exists l : R, is_lim f p_infty l.
Definition tail_limit (f : R -> R) : R := the (fun l => is_lim f p_infty l).

Definition has_sequence_limit (f : R -> R) : Prop :=
  exists l : R, is_lim_seq (fun n => f (INR n)) l.
Definition sequence_limit (f : R -> R) : R := the (fun l => is_lim_seq (fun n => f (INR n)) l).

Definition has_derivative (f : R -> R) (a : R) : Prop := exists l : R, is_derive f a l.
Definition derivative (f : R -> R) (a : R) : R := the (fun l => is_derive f a l).

Definition has_integral (f : R -> R) (a b : R) : Prop := exists l : R, is_RInt f a b l.
Definition integral (f : R -> R) (a b : R) : R := the (fun l => is_RInt f a b l).
