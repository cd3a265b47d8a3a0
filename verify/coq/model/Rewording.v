(** * That Theorems.v says what the core proved, although it says it more readably *)

From Coq Require Import Classical FunctionalExtensionality PropExtensionality Lra.
From Eigenproof Require Export Basics.

Lemma reciprocal_power x y : x ** (- y) = / x ** y.
Proof.
  destruct (Rlt_dec 0 x); [now rewrite !power_positive, <- exp_Ropp, Ropp_mult_distr_l|].
  destruct (classic (integer y)) as [[k ->]|N].
  - now rewrite <- opp_IZR, !power_IZR, powerRZ_neg'.
  - rewrite !power_off_domain, Rinv_0; try easy; try lra.
    intros H%integer_opp. now rewrite Ropp_involutive in H.
Qed.

Lemma negative_whole_power x p : x ** IZR (Zneg p) = / x ** IZR (Zpos p).
Proof. exact (reciprocal_power x (IZR (Zpos p))). Qed.

Lemma negative_fraction_power x p q : x ** (IZR (Zneg p) / q) = / x ** (IZR (Zpos p) / q).
Proof. now rewrite <- reciprocal_power, <- Ropp_div. Qed.

Lemma square_root_power x : x ** (1 / 2) = sqrt x.
Proof.
  destruct (Rlt_dec 0 x).
  - rewrite power_positive, <- Rpower_sqrt by easy. unfold Rpower. f_equal. lra.
  - rewrite power_off_domain, sqrt_neg_0; try lra. intros [k H].
    assert (k = 0%Z) as -> by (apply one_IZR_lt1; lra). lra.
Qed.

Lemma natural_power x n : x ^ n = x ** IZR (Z.of_nat n).
Proof. now rewrite power_IZR, pow_powerRZ. Qed.

Ltac alike_numbers :=
  repeat match goal with
  | |- context [?x ^ ?n] =>
      let k := eval compute in (Z.of_nat n) in rewrite (natural_power x n : _ = x ** IZR k)
  | |- context [?x ** IZR (Zneg ?p)] => rewrite (negative_whole_power x p)
  | |- context [?x ** (IZR (Zneg ?p) / ?q)] => rewrite (negative_fraction_power x p q)
  | |- context [?x ** (1 / 2)] => rewrite (square_root_power x)
  | |- context [?x ** 1] => rewrite (power_1 x)
  end;
  unfold Rdiv;
  repeat match goal with |- context [/ (?a * ?b)] => rewrite (Rinv_mult a b) end;
  ring.

Ltac take_apart :=
  repeat match goal with H : _ /\ _ |- _ => destruct H | H : ex _ |- _ => destruct H end.

Ltac put_together :=
  multimatch goal with
  | |- ex _ => eexists; put_together
  | |- _ /\ _ => split; put_together
  | |- True => exact I
  | H : _ |- _ => exact H
  end.

Ltac alike_formulas :=
  let H := fresh in let N := fresh in
  apply propositional_extensionality;
  lazymatch goal with
  | |- ex _ <-> _ => split;
      [ intros H N; take_apart; eapply N; put_together
      | intros H; apply NNPP; intros N; apply H; unfold not; intros; apply N; take_apart;
        put_together ]
  | |- _ => split; intros H; intros; take_apart; first [put_together | apply H; put_together]
  end.

(** Proves that a rewording, as a function of the parts that it keeps, changes nothing. *)
Ltac alike :=
  repeat lazymatch goal with
  | |- @eq (_ -> _) _ _ => apply functional_extensionality; intro
  end;
  lazymatch goal with
  | |- @eq R _ _ => alike_numbers
  | |- _ => alike_formulas
  end.
