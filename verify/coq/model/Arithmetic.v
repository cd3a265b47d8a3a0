(** * What the certificates of the rule [decide] are made of *)

From Coq Require Export Lra Classical_Prop.
From Coq Require Import Lia.
From Eigenproof Require Export Basics.

Lemma either {P Q : Prop} : P \/ Q -> (P -> False) -> (~ P -> Q -> False) -> False.
Proof. tauto. Qed.

(** ** The operations that Z3 is told about *)

Lemma if_cases (P : Prop) a b : P /\ if_then_else P a b = a \/ ~ P /\ if_then_else P a b = b.
Proof. destruct (classic P); auto using if_true, if_false. Qed.

Lemma abs_cases x : x < 0 /\ Rabs x = -1 * x \/ 0 <= x /\ Rabs x = x.
Proof. unfold Rabs. destruct Rcase_abs; lra. Qed.

Lemma integer_gap x k : integer x -> x <= IZR k \/ IZR k + 1 <= x.
Proof.
  intros [n ->]. rewrite <- plus_IZR.
  destruct (Z.le_gt_cases n k); [left | right]; apply IZR_le; lia.
Qed.

Lemma reciprocal_cases x : x = 0 /\ x ** (-1) = 0 \/ x ** (-1) * x = 1.
Proof. rewrite power_minus_1. destruct (Req_dec x 0) as [->|]; auto using Rinv_0, Rinv_l. Qed.

Lemma power_of_fraction x k d : (k mod Zpos d <> 0)%Z -> x <= 0 -> x ** (IZR k / IZR (Zpos d)) = 0.
Proof.
  intros indivisible ?. apply power_off_domain; [easy|]. intros [n equal]. apply indivisible.
  replace k with (n * Zpos d)%Z; [apply Zdiv.Z_mod_mult|].
  apply eq_IZR. rewrite mult_IZR, <- equal. field. now apply not_0_IZR.
Qed.

Lemma power_of_power x a b : 0 < x -> (x ** a) ** b = x ** (a * b).
Proof.
  intros. rewrite !(power_positive x), power_positive, ln_exp by auto using exp_pos. f_equal. ring.
Qed.

Lemma root_cases x d : (1 mod Zpos d <> 0)%Z ->
  x < 0 /\ x ** (1 / IZR (Zpos d)) = 0 \/
  0 <= x ** (1 / IZR (Zpos d)) /\ (x ** (1 / IZR (Zpos d))) ** IZR (Zpos d) = x.
Proof.
  intros. assert (IZR (Zpos d) <> 0) by now apply not_0_IZR.
  destruct (Rlt_le_dec 0 x); [right; split | rewrite power_of_fraction, power_of_0 by easy; lra].
  - rewrite power_positive by easy. apply Rlt_le, exp_pos.
  - rewrite power_of_power by easy. rewrite <- (power_1 x) at 2. f_equal. now field.
Qed.

(** ** Signs of products *)

Lemma square_le x : 0 <= x * x.                            Proof. nra. Qed.
Lemma eq_times_any x y : 0 = x -> 0 = x * y.               Proof. nra. Qed.
Lemma lt_times_lt x y : 0 < x -> 0 < y -> 0 < x * y.       Proof. nra. Qed.
Lemma lt_times_le x y : 0 < x -> 0 <= y -> 0 <= x * y.     Proof. nra. Qed.
Lemma le_times_lt x y : 0 <= x -> 0 < y -> 0 <= x * y.     Proof. nra. Qed.
Lemma le_times_le x y : 0 <= x -> 0 <= y -> 0 <= x * y.    Proof. nra. Qed.
Lemma ne_times_ne x y : 0 <> x -> 0 <> y -> 0 <> x * y.    Proof. nra. Qed.

Lemma same_sign x s p (t := if_then_else (x < 0) (-1 * s) s) :
  x <> 0 -> 0 < s /\ 0 < p \/ s < 0 /\ p < 0 -> 0 < t /\ 0 < p * x \/ t < 0 /\ p * x < 0.
Proof.
  intros ?%Rdichotomy. unfold t.
  destruct (if_cases (x < 0) (-1 * s) s) as [[? ->]|[? ->]]; intros [|];
    solve [left; nra | right; nra].
Qed.

Ltac sign_of_product := intros; repeat (apply same_sign; [assumption|]); left; split; apply Rlt_0_1.

(** ** Powers as polynomials in reciprocals and roots *)

Lemma unfold_positive x n : x ** IZR (Zpos n) = x ^ Pos.to_nat n.
Proof. apply power_IZR. Qed.

Lemma unfold_negative x n : x ** IZR (Zneg n) = (x ** (-1)) ^ Pos.to_nat n.
Proof. rewrite power_minus_1, power_IZR. symmetry. apply pow_inv. Qed.

Lemma unfold_fraction x k d : (k mod Zpos d <> 0)%Z -> (1 mod Zpos d <> 0)%Z ->
  x ** (IZR k / IZR (Zpos d)) = (x ** (1 / IZR (Zpos d))) ** IZR k.
Proof.
  intros indivisible ?. destruct (Rlt_le_dec 0 x).
  - rewrite power_of_power by easy. f_equal. lra.
  - rewrite !power_of_fraction, power_of_0; try easy. apply not_0_IZR. now intros ->.
Qed.

Ltac unfold_power :=
  match goal with
  | |- context [?x ** IZR (Zpos ?n)] => rewrite (unfold_positive x n)
  | |- context [?x ** IZR (Zneg ?n)] =>
      lazymatch n with xH => fail | _ => rewrite (unfold_negative x n) end
  | |- context [?x ** (IZR ?k / IZR (Zpos ?d))] =>
      lazymatch k with 1%Z => fail | _ => rewrite (unfold_fraction x k d) by discriminate end
  end.

Ltac polynomial := repeat unfold_power; cbv [Pos.to_nat Pos.iter_op Nat.add]; lra.
