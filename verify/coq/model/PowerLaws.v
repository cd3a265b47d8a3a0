(** * The laws of [**] on which the normal form rests *)

From Coq Require Import Lra Lia Classical.
From Eigenproof Require Import Basics.

Lemma power_exp x y : exp x ** y = exp (y * x).
Proof. now rewrite power_positive, ln_exp by apply exp_pos. Qed.

(** Where a power obeys all the laws of exponents. *)
Definition regular x y := 0 < x \/ x <> 0 /\ integer y.

Lemma power_nonzero x y : regular x y -> x ** y <> 0.
Proof.
  intros [H|[H [k ->]]].
  - rewrite power_positive by trivial. apply Rgt_not_eq, exp_pos.
  - rewrite power_IZR. now apply powerRZ_NOR.
Qed.

Lemma power_nonnegative x y : 0 <= x -> 0 <= x ** y.
Proof.
  intros [H| <-].
  - rewrite power_positive by trivial. left. apply exp_pos.
  - destruct (Req_dec y 0) as [->|]; [rewrite power_0 | rewrite power_of_0]; lra.
Qed.

Lemma power_add x y z : regular x y -> regular x z -> x ** (y + z) = x ** y * x ** z.
Proof.
  destruct (Rlt_dec 0 x).
  - intros _ _. rewrite !power_positive, <- exp_plus by trivial. f_equal. ring.
  - intros [|[H [a ->]]] [|[_ [b ->]]]; try easy.
    rewrite <- plus_IZR, !power_IZR. now apply powerRZ_add.
Qed.

Lemma power_merge x y z :
  integer y /\ integer z \/ 0 <= x -> 0 < y * z \/ x <> 0 -> x ** (y + z) = x ** y * x ** z.
Proof.
  intros A B. destruct (Req_dec x 0) as [->|N].
  - destruct B; [|easy]. rewrite !power_of_0; nra.
  - apply power_add; (destruct A; [right; tauto | left; lra]).
Qed.

Lemma power_opp x y : x ** (- y) = / x ** y.
Proof.
  destruct (classic (integer y)) as [[k ->]|N]; [|destruct (Rlt_dec 0 x)].
  - rewrite <- opp_IZR, !power_IZR. apply powerRZ_neg'.
  - rewrite !power_positive, <- exp_Ropp by trivial. f_equal. ring.
  - rewrite !power_off_domain, Rinv_0; trivial; try lra.
    intros H%integer_opp. now rewrite Ropp_involutive in H.
Qed.

Lemma power_power x y z : regular x y -> regular x z -> (x ** y) ** z = x ** (z * y).
Proof.
  destruct (Rlt_dec 0 x).
  - intros _ _. rewrite !(power_positive x), power_exp by trivial. f_equal. ring.
  - intros [|[H Y]] [|[_ [k ->]]]; try easy.
    assert (N : forall m : nat, (x ** y) ** IZR (Z.of_nat m) = x ** (IZR (Z.of_nat m) * y)).
    { intros m. rewrite power_IZR, <- pow_powerRZ. induction m as [|m IH].
      - simpl. now rewrite Rmult_0_l, power_0.
      - rewrite Nat2Z.inj_succ, succ_IZR, Rmult_plus_distr_r, Rmult_1_l, power_add, <- IH;
          [simpl; ring | right; auto using integer_mul, integer_number ..]. }
    destruct (Z_of_nat_complete (Z.abs k)) as [m M]; [lia|].
    assert (k = Z.of_nat m \/ k = - Z.of_nat m)%Z as [->| ->] by lia; trivial.
    now rewrite opp_IZR, <- Ropp_mult_distr_l, !power_opp, N.
Qed.

Lemma power_product x y z : integer z -> (x * y) ** z = x ** z * y ** z.
Proof. intros [k ->]. rewrite !power_IZR. apply powerRZ_mult. Qed.
