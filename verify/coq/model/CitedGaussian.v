(** * The Gaussian integral *)

From Coq Require Import Lra.
From Eigenproof Require Import Textbook.
From Coquelicot Require Import Coquelicot.
From Eigenproof Require Stated.

Definition bell (x : R) : R := exp (-1 * (x * x)).
Definition area (x : R) : R := RInt bell 0 x.
Definition kernel (x t : R) : R := exp (-1 * (x * x) * (1 + t * t)) / (1 + t * t).

Lemma bell_continuous x : continuous bell x.
Proof. unfold bell. continuity_by_form. Qed.

Lemma is_area x : is_RInt bell 0 x (area x).
Proof. apply (RInt_correct bell), integrable, bell_continuous. Qed.

Lemma area_derivative x : is_derive area x (bell x).
Proof. apply primitive, bell_continuous. Qed.

Lemma area_scaled c x : is_RInt (fun t => c * bell (c * t + 0)) 0 x (area (c * x)).
Proof. apply (is_RInt_comp_lin bell). rewrite Rmult_0_r, !Rplus_0_r. apply is_area. Qed.

Lemma kernel_continuous x t : continuous (kernel x) t.
Proof. apply (ex_derive_continuous (kernel x)). unfold kernel. auto_derive. nra. Qed.

Lemma kernel_derivative x t :
  is_derive (fun x => kernel x t) x (-2 * bell x * (x * bell (x * t + 0))).
Proof.
  unfold kernel, bell. auto_derive; [easy|].
  replace (-1 * (x * x) * _) with (-1 * (x * x) + -1 * ((x * t + 0) * (x * t + 0))) by ring.
  rewrite exp_plus. field. nra.
Qed.

Lemma remainder_derivative x : is_derive (fun x => RInt (kernel x) 0 1) x (-2 * bell x * area x).
Proof.
  replace (_ * area x) with (RInt (fun t => Derive (fun x => kernel x t) x) 0 1).
  - apply (is_derive_RInt_param kernel).
    + apply filter_forall. intros y t _. eexists. apply kernel_derivative.
    + intros t _. eapply continuity_2d_pt_ext.
      { intros. symmetry. apply is_derive_unique, kernel_derivative. }
      repeat first [ apply continuity_2d_pt_id1 | apply continuity_2d_pt_id2
                   | apply continuity_2d_pt_const
                   | apply (continuity_1d_2d_pt_comp bell);
                     [apply continuity_pt_filterlim, bell_continuous|]
                   | apply continuity_2d_pt_mult | apply continuity_2d_pt_plus ].
    + apply filter_forall. intros. apply integrable, kernel_continuous.
  - apply (is_RInt_unique (V := R_CompleteNormedModule)).
    generalize (is_RInt_scal _ _ _ (-2 * bell x) _ (area_scaled x 1)). rewrite Rmult_1_r.
    apply is_RInt_ext. intros t _. symmetry. apply is_derive_unique, kernel_derivative.
Qed.

Lemma area_squared x : area x * area x + RInt (kernel x) 0 1 = PI / 4.
Proof.
  rewrite (flat_is_constant (fun x => area x * area x + RInt (kernel x) 0 1) x 0).
  - replace (area 0) with 0 by (symmetry; apply (RInt_point 0 bell)).
    rewrite (by_antiderivative atan (RInt_correct _ _ _ (integrable _ 0 1 (kernel_continuous 0)))).
    + rewrite atan_0, atan_1. lra.
    + intros t. unfold kernel. rewrite !Rmult_0_r, Rmult_0_l, exp_0.
      auto_derive; [easy | field; nra].
    + apply kernel_continuous.
  - intros y.
    replace 0 with (bell y * area y + area y * bell y + -2 * bell y * area y) at 1 by ring.
    exact (is_derive_plus _ _ _ _ _
             (is_derive_mult _ _ _ _ _ (area_derivative y) (area_derivative y) Rmult_comm)
             (remainder_derivative y)).
Qed.

Lemma remainder_small x : 0 < x -> Rabs (RInt (kernel x) 0 1) <= / x.
Proof.
  intros X. replace (/ x) with ((1 - 0) * / x) by ring.
  apply abs_RInt_le_const; [lra | apply integrable, kernel_continuous|]. intros t _. unfold kernel.
  replace (-1 * _ * _) with (- (x * x * (1 + t * t))) by ring.
  pose proof (exp_ineq1_le (x * x * (1 + t * t))). assert (x <= exp (x * x * (1 + t * t))) by nra.
  unfold Rdiv. rewrite exp_Ropp, <- Rinv_mult, Rabs_inv, Rabs_pos_eq by nra.
  apply Rinv_le_contravar; nra.
Qed.

Lemma area_limit : is_lim area p_infty (sqrt (PI / 4)).
Proof.
  apply is_lim_ext_loc with (fun x => sqrt (area x * area x)).
  { exists 0. intros x X. apply sqrt_square, (is_RInt_ge_0 bell 0 x); [lra | apply is_area|].
    left. apply exp_pos. }
  refine (filterlim_comp _ _ _ _ sqrt _ _ _ _ (continuous_sqrt (PI / 4))).
  apply (squeezed _ _ Rinv).
  - apply (is_lim_inv (fun x => x) p_infty p_infty); [apply is_lim_id | easy].
  - exists 0. intros x X%remainder_small. pose proof (area_squared x). split_Rabs; lra.
Qed.

Lemma gaussian_integral_holds : Stated.gaussian_integral.
Proof.
  intros g a c (C & G%tail_limit_iff & sign). rewrite power_2 in C. apply tail_limit_iff.
  apply is_lim_ext with (fun y => c * area (c * g y)).
  { intros y. symmetry. apply integral_iff.
    generalize (is_RInt_scal _ _ _ c _ (area_scaled c (g y))).
    apply is_RInt_ext. intros x _. in_reals. rewrite <- Rmult_assoc, C, Rmult_1_l, power_2.
    unfold bell. f_equal. ring [C]. }
  replace (1 / 2 * c * _) with (c * sqrt (PI / 4)).
  - apply (is_lim_scal_l _ c _ (sqrt (PI / 4))).
    refine (filterlim_comp _ _ _ _ area _ _ _ (unbounded g (fun y => c * g y) a G _) area_limit).
    intros x X%sign. assert (c = 1 \/ c = -1) as [-> | ->] by nra; split_Rabs; lra.
  - pose proof PI_RGT_0. replace 4 with (2 * 2) by ring.
    rewrite power_half, sqrt_div_alt, sqrt_square; lra.
Qed.
