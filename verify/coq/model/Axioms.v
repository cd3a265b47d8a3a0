(** * The core's axioms hold in the model *)

From Coq Require Import Lia List Lra Permutation.
From Eigenproof Require Import Textbook.
From Coquelicot Require Import Coquelicot.
From Eigenproof Require Stated.

(** ** Elementary functions *)

Lemma exp_positive_holds : Stated.exp_positive.
Proof. intros x _. apply exp_pos. Qed.

Lemma exp_increasing_holds : Stated.exp_increasing.
Proof. exact exp_increasing. Qed.

Lemma exp_above_tangent_holds : Stated.exp_above_tangent.
Proof. exact exp_ineq1. Qed.

Lemma exp_of_log_holds : Stated.exp_of_log.
Proof. exact exp_ln. Qed.

Lemma sin_positive_holds : Stated.sin_positive.
Proof. intros x []. now apply sin_gt_0. Qed.

Lemma sin_below_tangent_holds : Stated.sin_below_tangent.
Proof. exact sin_lt_x. Qed.

Lemma atan_holds : Stated.atan.
Proof.
  intros x _. pose proof (atan_bound x). split; [split_Rabs; lra|].
  assert (0 < cos (atan x)) by (apply cos_gt_0; lra).
  rewrite <- (tan_atan x) at 1. unfold tan. field. lra.
Qed.

Lemma asin_holds : Stated.asin.
Proof.
  intros x H. unfold arcsin. rewrite if_true by easy. pose proof (asin_bound x).
  split; [|apply sin_asin]; split_Rabs; lra.
Qed.

Lemma real_power_holds : Stated.real_power.
Proof. exact power_positive. Qed.

Lemma power_of_zero_holds : Stated.power_of_zero.
Proof. intros x y [-> H]. apply power_of_0. lra. Qed.

(** ** Sums and products *)

Lemma empty_sum_holds : Stated.empty_sum.
Proof. exact @sum_empty. Qed.

Lemma last_term_holds : Stated.last_term.
Proof. exact @sum_last. Qed.

Lemma empty_product_holds : Stated.empty_product.
Proof. exact @product_empty. Qed.

Lemma last_factor_holds : Stated.last_factor.
Proof. exact @product_last. Qed.

Lemma reindex_holds : Stated.reindex.
Proof.
  intros p q s m n P _ M N H. apply (sum_permuted s p), NoDup_Permutation_bis.
  - apply (NoDup_map_inv q). rewrite map_map, (map_ext_in _ (fun j => j)), map_id.
    + apply range_distinct.
    + intros j [J inside]%in_range; auto. now apply H.
  - now rewrite map_length.
  - intros x (j & <- & [J inside]%in_range)%in_map_iff; auto.
    apply in_range; auto. specialize (H j J inside). intuition.
Qed.

(** ** Limits *)

Lemma reciprocal_vanishes_holds : Stated.reciprocal_vanishes.
Proof.
  intros _. apply tail_limit_iff, is_lim_ext with Rinv; [intros; now rewrite power_minus_1|].
  apply (is_lim_inv (fun x => x) p_infty p_infty); [apply is_lim_id | easy].
Qed.

Lemma limit_along_integers_holds : Stated.limit_along_integers.
Proof.
  intros f H%the_spec. apply sequence_limit_iff.
  exact (filterlim_comp _ _ _ _ _ _ _ _ is_lim_seq_INR H).
Qed.

Lemma squeeze_holds : Stated.squeeze.
Proof.
  intros f g a delta v (D & G%limit_iff & H). apply limit_iff, (squeezed (locally' a) f g v G).
  exists (mkposreal delta D). intros x near other. change (Rabs (x - a) < delta) in near.
  apply H. split; [easy | split_Rabs; lra].
Qed.

Lemma squeeze_at_infinity_holds : Stated.squeeze_at_infinity.
Proof.
  intros f g a v (G%tail_limit_iff & H). apply tail_limit_iff, (squeezed _ f g v G).
  exists a. intros. apply H. lra.
Qed.

Lemma squeeze_sequence_holds : Stated.squeeze_sequence.
Proof.
  intros s t a v (T%sequence_limit_iff & H). apply sequence_limit_iff, (squeezed _ _ _ v T).
  generalize (eventually_beyond a). apply filter_imp. auto using integer_INR.
Qed.

(** ** Derivatives *)

Lemma derivative_by_quotient (f : R -> R) (a l : R) :
  is_derive f a l <-> is_lim (fun y => (y + -1 * a) ** (-1) * (-1 * f a + f y)) a l.
Proof.
  rewrite is_derive_Reals, <- is_lim_spec. split.
  - intros H e. destruct (H e (cond_pos e)) as [d D]. exists d. intros y near other.
    assert (y - a <> 0) as apart by (now apply Rminus_eq_contra).
    generalize (D (y - a) apart near). rewrite power_minus_1, Rplus_minus.
    apply Rle_lt_trans, Req_le. f_equal. field. lra.
  - intros H e E. destruct (H (mkposreal e E)) as [d D]. exists d. intros h apart near.
    eapply Rle_lt_trans; [|apply (D (a + h))].
    + rewrite power_minus_1. apply Req_le. f_equal. field. lra.
    + change (Rabs (a + h - a) < d). split_Rabs; lra.
    + change (a + h <> a :> R). lra.
Qed.

Lemma derivative_is_limit_holds : Stated.derivative_is_limit.
Proof. intros f a H%the_spec. now apply limit_iff, derivative_by_quotient. Qed.

Lemma limit_is_derivative_holds : Stated.limit_is_derivative.
Proof. intros f a H%the_spec. now apply derivative_iff, derivative_by_quotient. Qed.

Lemma derivative_is_local_holds : Stated.derivative_is_local.
Proof.
  intros f g a delta (D & G%the_spec & H). apply derivative_iff, (is_derive_ext_loc g); auto.
  exists (mkposreal delta D). intros x near. change (Rabs (x - a) < delta) in near.
  symmetry. apply H. split_Rabs; lra.
Qed.

Lemma mean_value_holds : Stated.mean_value.
Proof.
  intros f a b (ab & C & D) none.
  destruct (lagrange_mean_value f (derivative f) a b ab) as (x & inside & E).
  - intros. now apply continuous_iff, C.
  - intros. now apply (the_spec (is_derive f x)), D.
  - apply (none x inside). change (fun y => f y) with f. lra.
Qed.

(** ** Integrals *)

Lemma continuous_is_integrable_holds : Stated.continuous_is_integrable.
Proof.
  intros f a b (ab & C). apply (ex_RInt_continuous f). rewrite Rmin_left, Rmax_right by easy.
  intros. now apply continuous_iff, C.
Qed.

Lemma antiderivative_holds : Stated.antiderivative.
Proof.
  intros f g a b (ab & F & G & D). apply integral_iff.
  set (h := extension_C0 f a b : R -> R).
  assert (C : forall x, continuous h x).
  { apply (extension_C0_continuous f a b ab). intros. now apply continuous_iff, F. }
  assert (same : forall x, a < x < b -> h x = f x).
  { intros. apply (extension_C0_ext f); simpl; lra. }
  apply (is_RInt_ext h); [now rewrite Rmin_left, Rmax_right|].
  replace (-1 * g a + g b) with (RInt h a b); [now apply (RInt_correct h), integrable|].
  assert (start : RInt h a a = 0) by apply (RInt_point a h).
  destruct ab as [ab | <-]; [|in_reals; lra].
  destruct (lagrange_mean_value (fun x => RInt h a x - g x) (fun x => h x - f x) a b ab)
    as (x & inside & E).
  - intros x X. apply (continuous_minus (RInt h a) g); [|now apply continuous_iff, G].
    now apply differentiable_continuous with (h x), primitive.
  - intros x X. apply (is_derive_minus (RInt h a) g); [now apply primitive|].
    now apply derivative_iff, D.
  - rewrite same in E by easy. in_reals. lra.
Qed.

Lemma same_integrand_holds : Stated.same_integrand.
Proof.
  intros f g a b (ab & G%the_spec & H). apply integral_iff, (is_RInt_ext g); auto.
  rewrite Rmin_left, Rmax_right by easy. intros. symmetry. auto.
Qed.

Lemma adjacent_integrals_holds : Stated.adjacent_integrals.
Proof.
  intros f a b c (L%the_spec & R%the_spec). apply integral_iff, (is_RInt_Chasles f _ _ _ _ _ L R).
Qed.

Lemma reversed_integral_holds : Stated.reversed_integral.
Proof.
  intros f a b H%the_spec. apply integral_iff.
  replace (-1 * _) with (- integral (fun x => f x) b a) by ring. exact (is_RInt_swap f _ _ _ H).
Qed.
