(** * The cited theorems on continuity, limits and series *)

From Coq Require Import Lia Lra Ranalysis5.
From Eigenproof Require Import Textbook.
From Coquelicot Require Import Coquelicot.
From Eigenproof Require Stated.

Lemma intermediate_value_holds : Stated.intermediate_value.
Proof.
  intros f a b v (ab & C & opposite) none.
  assert (f b - v <> 0) by nra.
  destruct (IVT_interv (fun x => (f b - v) * (f x - v)) a b) as (x & X & E); try nra.
  - intros x X%C%continuous_iff. apply continuity_pt_filterlim.
    change (continuous (fun x => (f b - v) * (f x - v)) x). continuity_by_form.
  - assert (hit : f x = v) by nra. apply (none x); [|easy].
    destruct X as [[? | <-] [? | ->]]; auto; rewrite hit in opposite; lra.
Qed.

Lemma composition_is_continuous_holds : Stated.composition_is_continuous.
Proof.
  intros f g [F G] x _. apply (continuous_iff (fun x => f (g x))), (continuous_comp g f).
  - now apply continuous_iff, G.
  - now apply continuous_iff, F.
Qed.

Lemma limit_keeps_sign_holds : Stated.limit_keeps_sign.
Proof.
  intros f a v (H%limit_iff & V%Rabs_pos_lt) none.
  destruct (proj1 (tends (locally' a) f v) H _ V) as [d D].
  apply (none d (cond_pos d)). intros x [near other].
  assert (Rabs (f x - v) < Rabs v); [apply D; [change (Rabs (x - a) < d) | easy]|]; split_Rabs; lra.
Qed.

Lemma tail_keeps_sign_holds : Stated.tail_keeps_sign.
Proof.
  intros f v (H%tail_limit_iff & V%Rabs_pos_lt) none.
  destruct (proj1 (tends _ f v) H _ V) as [M D].
  apply (none (Rabs M + 1)); [split_Rabs; lra|]. intros x far.
  assert (Rabs (f x - v) < Rabs v); [apply D|]; split_Rabs; lra.
Qed.

Lemma limit_from_both_sides_holds : Stated.limit_from_both_sides.
Proof.
  intros f a v (above%tail_limit_iff & below%tail_limit_iff).
  apply limit_iff, (tends (locally' a)). intros e E.
  destruct (filter_and _ _ (proj1 (tends _ _ v) above e E) (proj1 (tends _ _ v) below e E))
    as [M far].
  assert (D : 0 < / (Rabs M + 1)) by (apply Rinv_0_lt_compat; split_Rabs; lra).
  exists (mkposreal _ D). intros x near other%Rminus_eq_contra%Rabs_pos_lt.
  change (Rabs (x - a) < / (Rabs M + 1)) in near.
  apply Rinv_lt_contravar in near; [|nra]. rewrite Rinv_inv in near.
  destruct (far (/ Rabs (x - a))) as [A B]; [pose proof (Rle_abs M); lra|].
  rewrite power_minus_1, Rinv_inv in A, B.
  assert (x = a + Rabs (x - a) \/ x = a + -1 * Rabs (x - a)) as [-> | ->]; auto. split_Rabs; lra.
Qed.

Lemma logarithm_is_unbounded_holds : Stated.logarithm_is_unbounded.
Proof.
  intros f a (H%tail_limit_iff & large).
  apply tail_limit_iff, is_lim_ext with (fun y => / ln (f y)); [intros; now rewrite power_minus_1|].
  apply (is_lim_inv _ p_infty p_infty); [|easy].
  refine (filterlim_comp _ _ _ f ln _ _ _ _ is_lim_ln_p).
  apply (unbounded f f a H). intros x X%large. split_Rabs; lra.
Qed.

Lemma lhopital_holds : Stated.lhopital.
Proof.
  intros f g p q a v (F%tail_limit_iff & G%tail_limit_iff & Q%tail_limit_iff & H).
  assert (D : forall x, a <= x -> is_derive f x (p x) /\ is_derive g x (q x)).
  { intros x X%H. split; apply derivative_iff; tauto. }
  apply tail_limit_iff, (tends _). intros e E.
  destruct (proj1 (tends _ _ v) Q (e / 2)) as [M near]; [lra|].
  exists (Rmax a M). intros x [beyond far]%Rmax_Rlt.
  assert (chord : forall y, x < y ->
            Rabs (f y - f x - v * (g y - g x)) <= e / 2 * Rabs (g y - g x)).
  { intros y xy. destruct (cauchy_mean_value f g p q x y xy) as (t & inside & T).
    - intros t ?. destruct (D t); [lra | eauto using differentiable_continuous].
    - intros. apply D. lra.
    - assert (q t <> 0) by (apply H; lra).
      replace (f y - f x - _) with ((q t ** (-1) * p t - v) * (g y - g x)).
      + rewrite Rabs_mult. apply Rmult_le_compat_r; [apply Rabs_pos | left; apply near; lra].
      + rewrite power_minus_1. apply Rmult_eq_reg_r with (q t); auto. field_simplify; [lra | easy].
        }
  assert (bound : Rabs (0 - f x - v * (0 - g x)) <= e / 2 * Rabs (0 - g x)).
  { pose proof (is_lim_minus' _ _ _ _ _ F (is_lim_const (f x) _)) as F'.
    pose proof (is_lim_minus' _ _ _ _ _ G (is_lim_const (g x) _)) as G'.
    exact (is_lim_le_loc _ _ p_infty _ _ (ex_intro _ x chord)
             (is_lim_Rabs _ _ _ (is_lim_minus' _ _ _ _ _ F' (is_lim_scal_l _ v _ _ G')))
             (is_lim_scal_l _ (e / 2) _ _ (is_lim_Rabs _ _ _ G'))). }
  assert (nonzero : 0 - g x <> 0) by (assert (g x <> 0) by (apply H; lra); lra).
  replace (0 - f x - _) with ((g x ** (-1) * f x - v) * (0 - g x)) in bound
    by (rewrite power_minus_1; field; lra).
  rewrite Rabs_mult in bound. apply Rabs_pos_lt in nonzero. nra.
Qed.

Lemma sequential_limit_holds : Stated.sequential_limit.
Proof.
  intros f s a c v (F%limit_iff & S%sequence_limit_iff & H).
  apply sequence_limit_iff, (is_lim_comp_seq f _ c v F); [|easy].
  generalize (eventually_beyond a). apply filter_imp. intros n N [= E].
  exact (H _ (integer_INR n) N E).
Qed.

(** ** Series *)

Lemma dominated_steps_converge (s u : nat -> R) :
  (forall n, 0 <= u n) -> (forall n, Rabs (s (S n) - s n) <= u n - u (S n)) -> ex_finite_lim_seq s.
Proof.
  intros positive step.
  assert (low : forall n, s O - u O <= s n - u n).
  { induction n; [lra|]. specialize (step n). split_Rabs; lra. }
  destruct (ex_finite_lim_seq_decr u 0) as [l L]; auto.
  { intros n. specialize (step n). split_Rabs; lra. }
  destruct (ex_finite_lim_seq_decr (fun n => s n + u n) (s O - u O)) as [k K].
  - intros n. specialize (step n). split_Rabs; lra.
  - intros n. specialize (low n). specialize (positive n). lra.
  - exists (k - l). generalize (is_lim_seq_minus' _ _ _ _ K L). apply is_lim_seq_ext. intros. ring.
Qed.

Lemma p_series_telescopes p x : 1 < p -> 0 < x ->
  Rpower (x + 1) (- p) <= Rpower x (1 - p) / (p - 1) - Rpower (x + 1) (1 - p) / (p - 1).
Proof.
  intros P X.
  assert (D : forall t, 0 < t ->
            is_derive (fun t => Rpower t (1 - p)) t ((1 - p) * Rpower t (- p))).
  { intros. replace (- p) with (1 - p - 1) by ring.
    now apply is_derive_Reals, derivable_pt_lim_power. }
  destruct (lagrange_mean_value (fun t => Rpower t (1 - p)) (fun t => (1 - p) * Rpower t (- p))
              x (x + 1)) as (t & inside & E).
  - lra.
  - intros. eapply differentiable_continuous, D. lra.
  - intros. apply D. lra.
  - apply Rle_trans with (Rpower t (- p)).
    + left. apply exp_increasing. assert (ln t < ln (x + 1)) by (apply ln_increasing; lra). nra.
    + right. apply Rmult_eq_reg_r with (p - 1); [field_simplify|]; lra.
Qed.

Lemma comparison_test_holds : Stated.comparison_test.
Proof.
  intros s a m p M (P & H). destruct (eventually_beyond (Rabs a + Rabs m + 1)) as [N far].
  destruct (dominated_steps_converge (fun n => sum s m (INR (n + N)))
              (fun n => Rpower (INR (n + N)) (1 - p) / (p - 1))) as [l L].
  - intros n. left. apply Rdiv_lt_0_compat; [apply exp_pos | lra].
  - intros n. cbn [Nat.add]. specialize (far (n + N)%nat ltac:(lia)).
    pose proof (integer_INR (S (n + N))) as next. rewrite S_INR in *. set (x := INR (n + N)) in *.
    assert (0 < x /\ a <= x /\ m <= x) by (split_Rabs; lra).
    rewrite (sum_last s M next) by lra. replace (-1 + (x + 1)) with x by ring.
    replace (_ + _ - _) with (s (x + 1)) by ring.
    eapply Rle_trans; [apply H; [easy | lra]|]. rewrite power_positive by lra.
    replace (-1 * p) with (- p) by ring. now apply p_series_telescopes.
  - exists l. now apply (is_lim_seq_incr_n _ N).
Qed.
