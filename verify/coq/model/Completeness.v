(** * The eigenfunctions of a symmetric operator L are complete, if L - l can always be inverted
    away from finitely many of them *)

From Coq Require Import Classical Lia Lra.
From Eigenproof Require Import Textbook MeanSquare.
From Coquelicot Require Import Coquelicot.

Section Operator.

Variables (a b : R) (maps : curve -> curve -> Prop) (mode : nat -> curve) (level : nat -> R).
Local Notation "<< u , v >>" := (inner a b u v).

Definition beyond (n : nat) (u : curve) : Prop := forall k, (k < n)%nat -> <<mode k, u>> = 0.

Hypothesis ab : a <= b.
Hypothesis maps_ext : forall u (g h : curve), maps u g -> (forall x, g x = h x) -> maps u h.
Hypothesis linear : forall s t u g v h, maps u g -> maps v h -> maps (mix s u t v) (mix s g t h).
Hypothesis symmetric : forall u g v h, maps u g -> maps v h -> <<g, v>> = <<u, h>>.
Hypothesis eigen : forall n, maps (mode n) (mix (level n) (mode n) 0 (mode n)).
Hypothesis distinct : forall k n, k <> n -> level k <> level n.
Hypothesis nonzero : forall n, 0 < <<mode n, mode n>>.
Hypothesis solvable : forall l, exists n K, forall g, beyond n g ->
  exists u, maps u (mix l u 1 g) /\ <<u, u>> <= K * <<g, g>>.
Hypothesis dense : forall f e, 0 < e ->
  exists u g, maps u g /\ <<mix 1 f (-1) u, mix 1 f (-1) u>> <= e.

Lemma coefficient_of_image n {u g} : maps u g -> <<mode n, g>> = level n * <<mode n, u>>.
Proof. intros H. rewrite <- (symmetric _ _ _ _ (eigen n) H), inner_mix_l. ring. Qed.

Lemma orthogonal k n : k <> n -> <<mode k, mode n>> = 0.
Proof.
  intros H%distinct. pose proof (coefficient_of_image k (eigen n)) as E.
  rewrite inner_mix_r in E. nra.
Qed.

(** What the first n terms of the expansion leave of f. *)
Fixpoint rest (n : nat) (f : curve) : curve :=
  match n with
  | O => f
  | S k => mix 1 (rest k f) (- <<mode k, f>> / <<mode k, mode k>>) (mode k)
  end.

Lemma rest_inner n w f : beyond n w -> <<w, rest n f>> = <<w, f>>.
Proof.
  unfold beyond. induction n as [|n IH]; intros H; [easy|]. cbn [rest].
  rewrite inner_mix_r, IH, (inner_comm a b w (mode n)), H by auto. ring.
Qed.

Lemma rest_keeps n f : <<mode n, rest n f>> = <<mode n, f>>.
Proof. apply rest_inner. intros k K. apply orthogonal. lia. Qed.

Lemma rest_beyond n f : beyond n (rest n f).
Proof.
  induction n as [|n IH]; intros k K; [lia|]. cbn [rest]. rewrite inner_mix_r.
  destruct (Nat.eq_dec k n) as [->|].
  - rewrite rest_keeps. field. apply Rgt_not_eq, nonzero.
  - rewrite IH, (orthogonal k n) by lia. ring.
Qed.

Lemma rest_step n f : <<rest (S n) f, rest (S n) f>> =
  <<rest n f, rest n f>> - <<mode n, f>> * <<mode n, f>> / <<mode n, mode n>>.
Proof.
  cbn [rest]. rewrite square_mix, (inner_comm a b (rest n f) (mode n)), rest_keeps.
  field. apply Rgt_not_eq, nonzero.
Qed.

Lemma rest_smaller n f : <<rest n f, rest n f>> <= <<f, f>>.
Proof.
  pose proof (form_nonnegative 1 (rest n f) (-1) f ab).
  pose proof (rest_inner n _ f (rest_beyond n f)). lra.
Qed.

Lemma rest_maps n {u g} : maps u g -> maps (rest n u) (rest n g).
Proof.
  intros H. induction n as [|n IH]; [easy|].
  eapply maps_ext; [exact (linear _ _ _ _ _ _ IH (eigen n))|].
  intros x. simpl. rewrite (coefficient_of_image n H). unfold Rdiv. ring.
Qed.

Lemma rest_mix n l u g x : beyond n g -> rest n (mix l u 1 g) x = l * rest n u x + 1 * g x.
Proof.
  unfold beyond. induction n as [|n IH]; intros H; [easy|]. simpl.
  rewrite IH, inner_mix_r, (H n) by auto. unfold Rdiv. ring.
Qed.

Lemma beyond_fewer m n u : (m <= n)%nat -> beyond n u -> beyond m u.
Proof. intros M H k K. apply H. lia. Qed.

Lemma solvable_beyond l : exists m K, 1 <= K /\ forall n g, (m <= n)%nat -> beyond n g ->
  exists u, beyond n u /\ maps u (mix l u 1 g) /\ <<u, u>> <= K * <<g, g>>.
Proof.
  destruct (solvable l) as (m & K & H). exists m, (Rmax 1 K). split; [apply Rmax_l|].
  intros n g N G. destruct (H g (beyond_fewer m n g N G)) as (u & U & bound).
  exists (rest n u). split; [apply rest_beyond | split].
  - apply (maps_ext _ _ _ (rest_maps n U)). intros. now apply rest_mix.
  - pose proof (rest_smaller n u). pose proof (inner_nonnegative g ab). pose proof (Rmax_r 1 K).
    nra.
Qed.

Definition stretches (T : R) : Prop :=
  exists n, forall u g, maps u g -> beyond n u -> T * <<u, u>> <= <<g, g>>.

Lemma stretches_less S T : S <= T -> stretches T -> stretches S.
Proof.
  intros less [n H]. exists n. intros u g U B. specialize (H u g U B).
  pose proof (inner_nonnegative u ab). nra.
Qed.

(** The form of L^2 - t^2 is tested at u - r v, where v solves (L^2 - t^2) v = u. *)
Lemma stretches_further t : exists d, 0 < d /\ (stretches (t * t - d) -> stretches (t * t + d)).
Proof.
  destruct (solvable_beyond t) as (m1 & K1 & one1 & first).
  destruct (solvable_beyond (- t)) as (m2 & K2 & one2 & second).
  assert (exists r, 0 < r <= 1 /\ r * (K2 * K1) = 1) as (r & small & inverse).
  { exists (/ (K2 * K1)). assert (1 <= K2 * K1) by nra. split; [split | field; lra].
    - apply Rinv_0_lt_compat. lra.
    - rewrite <- Rinv_1. apply Rinv_le_contravar; lra. }
  exists (r / 5). split; [lra|]. intros [m H]. exists (m + m1 + m2)%nat. intros u g U Bu.
  destruct (first (m + m1 + m2)%nat u ltac:(lia) Bu) as (w & Bw & W & size_w).
  destruct (second (m + m1 + m2)%nat w ltac:(lia) Bw) as (v & Bv & V & size_v).
  assert (size : r * <<v, v>> <= <<u, u>>).
  { rewrite <- (Rmult_1_l <<u, u>>), <- inverse, !Rmult_assoc. apply Rmult_le_compat_l; [lra|].
    apply (Rle_trans _ _ _ size_v), Rmult_le_compat_l; lra. }
  assert (B : beyond m (mix 1 u (- r) v)).
  { intros k K. rewrite inner_mix_r, Bu, Bv by lia. ring. }
  specialize (H _ _ (linear 1 (- r) _ _ _ _ U V) B). rewrite 2 square_mix in H.
  replace <<g, mix (- t) v 1 w>> with (t * t * <<u, v>> + <<u, u>>) in H
    by (rewrite inner_mix_r, (symmetric _ _ _ _ U V), (symmetric _ _ _ _ U W), !inner_mix_r; ring).
  replace <<mix (- t) v 1 w, mix (- t) v 1 w>> with (t * t * <<v, v>> + <<u, v>>) in H.
  2:{ rewrite inner_mix_r, (symmetric _ _ _ _ V W), inner_mix_l, inner_mix_r.
      rewrite (inner_comm a b w v), (inner_comm a b v u). ring. }
  pose proof (inner_nonnegative v ab). assert (r * r * <<v, v>> <= r * <<v, v>>) by
    (apply Rmult_le_compat_r; nra).
  pose proof (form_nonnegative 1 u r v ab). pose proof (form_nonnegative 1 u (- r) v ab).
  assert (r * <<u, v>> <= <<u, u>>) as cross by lra.
  assert (<<u, u>> - 2 * r * <<u, v>> + r * r * <<v, v>> <= 4 * <<u, u>>) as whole by lra.
  apply (Rmult_le_compat_l r) in cross, whole; lra.
Qed.

Lemma stretches_always T : stretches T.
Proof.
  apply NNPP. intros fails.
  assert (above : forall S, ~ stretches S -> is_upper_bound stretches S).
  { intros S no x X. apply Rnot_lt_le. intros less%Rlt_le. eauto using stretches_less. }
  assert (zero : stretches 0).
  { exists O. intros. rewrite Rmult_0_l. now apply inner_nonnegative. }
  destruct (completeness stretches) as (m & upper & least); [exists T; auto | now exists 0|].
  destruct (stretches_further (sqrt m)) as (d & D & step). rewrite sqrt_sqrt in step by auto.
  destruct (classic (stretches (m - d))) as [H%step%upper | H%above%least]; lra.
Qed.

Lemma rest_vanishes f : is_lim_seq (fun n => <<rest n f, rest n f>>) 0.
Proof.
  apply (tends eventually). intros e E. destruct (dense f (e / 5)) as (u & g & U & near); [lra|].
  pose proof (inner_nonnegative g ab).
  assert (T : 0 < (<<g, g>> + 1) / (e / 5)) by (apply Rdiv_lt_0_compat; lra).
  destruct (stretches_always ((<<g, g>> + 1) / (e / 5))) as [m stretch]. exists m. intros n N.
  specialize (stretch _ _ (rest_maps n U) (beyond_fewer m n _ N (rest_beyond n u))).
  assert (<<rest n u, rest n u>> <= e / 5).
  { apply (Rmult_le_reg_l _ _ _ T), (Rle_trans _ _ _ stretch), (Rle_trans _ _ _ (rest_smaller n g)).
    field_simplify; lra. }
  rewrite Rminus_0_r, Rabs_pos_eq by now apply inner_nonnegative.
  pose proof (form_nonnegative 1 (rest n f) (-2) (mix 1 f (-1) u) ab).
  pose proof (form_nonnegative 1 (rest n f) (-2) (rest n u) ab).
  pose proof (inner_mix_r a b 1 f (-1) u (rest n f)).
  pose proof (rest_inner n _ f (rest_beyond n f)). pose proof (rest_inner n _ u (rest_beyond n f)).
  lra.
Qed.

Theorem parseval f (partial : nat -> R) : partial O = 0 ->
  (forall n, partial (S n) = partial n + <<mode n, f>> * <<mode n, f>> / <<mode n, mode n>>) ->
  is_lim_seq partial <<f, f>>.
Proof.
  intros start step. rewrite <- (Rminus_0_r <<f, f>>).
  generalize (is_lim_seq_minus' _ _ _ _ (is_lim_seq_const <<f, f>>) (rest_vanishes f)).
  apply is_lim_seq_ext. induction n; [simpl | rewrite rest_step, step]; lra.
Qed.

End Operator.
