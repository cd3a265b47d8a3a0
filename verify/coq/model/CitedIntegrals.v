(** * The cited theorems on the Riemann integral *)

From Coq Require Import Lia List Lra.
From Eigenproof Require Import Textbook.
From Coquelicot Require Import Coquelicot.
From Eigenproof Require Stated.

Lemma fundamental_theorem_holds : Stated.fundamental_theorem.
Proof.
  intros f a b C. apply derivative_iff, (primitive_integral f). intros. now apply continuous_iff, C.
Qed.

Lemma integral_is_continuous_holds : Stated.integral_is_continuous.
Proof.
  intros f g a c (C & G%the_spec). apply limit_iff.
  apply (filterlim_comp _ _ _ g (integral f c) _ _ _ G).
  eapply differentiable_continuous, (primitive_integral f). intros. now apply continuous_iff, C.
Qed.

Lemma leibniz_upper_bound_holds : Stated.leibniz_upper_bound.
Proof.
  intros f g a c (C & G%the_spec). apply derivative_iff, (is_derive_comp (integral f c) g); [|easy].
  apply primitive_integral. intros. now apply continuous_iff, C.
Qed.

Lemma linear_integral_holds : Stated.linear_integral.
Proof.
  intros f g a b c d (F%the_spec & G%the_spec). apply integral_iff.
  exact (is_RInt_plus _ _ _ _ _ _ (is_RInt_scal f _ _ c _ F) (is_RInt_scal g _ _ d _ G)).
Qed.

Lemma reflected_integral_holds : Stated.reflected_integral.
Proof.
  intros f a b F%the_spec. apply integral_iff. fold (integral (fun x => f x) a b) in F.
  assert (H : is_RInt f (-1 * b + (a + b)) (-1 * a + (a + b)) (integral (fun x => f x) a b)).
  { now replace (-1 * b + _) with a by ring; replace (-1 * a + _) with b by ring. }
  apply (is_RInt_comp_lin f), is_RInt_swap, is_RInt_opp in H. rewrite opp_opp in H.
  revert H. apply is_RInt_ext. intros x _. rewrite (Rplus_comm (a + b)). in_reals. ring.
Qed.

Lemma integral_of_translate_holds : Stated.integral_of_translate.
Proof.
  intros f a b c F%the_spec. apply integral_iff.
  apply is_RInt_ext with (fun x => 1 * f (1 * x + c)).
  - intros. now rewrite !Rmult_1_l, Rplus_comm.
  - apply (is_RInt_comp_lin f). now rewrite !Rmult_1_l.
Qed.

Lemma integrable_on_subinterval_holds : Stated.integrable_on_subinterval.
Proof.
  intros f a b c d (ac & cd & db & F).
  apply (ex_RInt_Chasles_2 f a), (ex_RInt_Chasles_1 f a d b), F; lra.
Qed.

Lemma monotone_integral_holds : Stated.monotone_integral.
Proof.
  intros f g a b (ab & F%the_spec & G%the_spec & H). apply (is_RInt_le f g a b _ _ ab F G).
  intros. apply H. lra.
Qed.

Lemma convolution_is_continuous_holds : Stated.convolution_is_continuous.
Proof.
  intros f g T (positive & F' & G' & _) x _.
  assert (F : forall x, continuous f x) by (intros; now apply continuous_iff, F').
  assert (G : forall x, continuous g x) by (intros; now apply continuous_iff, G').
  set (h x := integral (fun t => f t * g (x + -1 * t)) 0 T).
  assert (H : forall x, is_RInt (fun t => f t * g (x + -1 * t)) 0 T (h x)).
  { intros y. apply (the_spec (is_RInt _ 0 T)), integrable. intros. continuity_by_form. }
  destruct (integrable (fun t => Rabs (f t)) 0 T) as [M size]; [intros; continuity_by_form|].
  apply (continuous_iff h), (tends _). intros e E.
  assert (E' : 0 < e / (Rabs M + 1)) by (apply Rdiv_lt_0_compat; split_Rabs; lra).
  destruct (@Heine_cor2 g (x - T - 1) (x + 1)) with (eps := mkposreal _ E') as [d uniform].
  { intros. apply continuity_pt_filterlim, G. }
  exists (mkposreal _ (Rmin_pos _ _ (cond_pos d) Rlt_0_1)). intros y near.
  change (Rabs (y - x) < Rmin d 1) in near. apply Rmin_Rgt in near.
  apply Rle_lt_trans with (e / (Rabs M + 1) * M).
  - refine (norm_RInt_le _ _ 0 T _ _ _ _ (is_RInt_minus _ _ _ _ _ _ (H y) (H x))
              (is_RInt_scal _ _ _ (e / (Rabs M + 1)) _ size)); [lra|].
    intros t inside. in_reals. rewrite <- Rmult_minus_distr_l, Rabs_mult, Rmult_comm.
    apply Rmult_le_compat_r; [apply Rabs_pos|]. left. apply uniform; split_Rabs; lra.
  - replace e with (e / (Rabs M + 1) * (Rabs M + 1)) at 2 by (field; split_Rabs; lra).
    apply Rmult_lt_compat_l; [easy | split_Rabs; lra].
Qed.

(** ** Riemann sums *)

Lemma even_partition (f : R -> R) (tag : nat -> R) a h n : 0 < h -> forall k,
  (forall j, (j < k + n)%nat -> a + INR j * h <= tag j <= a + (INR j + 1) * h) ->
  exists p : @SF_seq R,
    seq_step (SF_lx p) <= h /\ pointed_subdiv p /\
    SF_h p = a + INR k * h /\ seq.last (SF_h p) (SF_lx p) = a + INR (k + n) * h /\
    Riemann_sum f p = h * fold_right Rplus 0 (map (fun j => f (tag j)) (List.seq k n)).
Proof.
  intros H. induction n as [|n IH]; intros k tagged.
  - exists (SF_nil (a + INR k * h)). rewrite Nat.add_0_r. split; [now left|].
    split; [intros i I; inversion I|]. repeat split. symmetry. apply Rmult_0_r.
  - destruct (IH (S k)) as (p & fine & pointed & first & last & total).
    { intros. apply tagged. lia. }
    rewrite S_INR in first. exists (SF_cons (a + INR k * h, tag k) p).
    split; [|split; [|split; [easy | split]]].
    + apply Rmax_lub; [|exact fine]. simpl. split_Rabs; lra.
    + intros [|i] I; [|apply pointed, Nat.succ_lt_mono, I]. simpl. rewrite first. apply tagged. lia.
    + rewrite Nat.add_succ_r. exact last.
    + rewrite Riemann_sum_cons, total, first. in_reals. simpl. ring.
Qed.

Lemma riemann_sums_holds : Stated.riemann_sums.
Proof.
  intros f xi a b (ab & F%the_spec & tagged). apply sequence_limit_iff. intros near Near.
  destruct (F near Near) as [d fine]. pose proof (cond_pos d) as D.
  assert (0 < (b - a) / d) by (apply Rdiv_lt_0_compat; lra).
  unfold filtermap. generalize (eventually_beyond ((b - a) / d + 1)). apply filter_imp. intros n N.
  destruct (even_partition f (fun j => xi (INR n) (INR j)) a ((b - a) / INR n) n) with (k := O)
    as (p & step & pointed & first & last & total).
  - apply Rdiv_lt_0_compat; lra.
  - intros j J%lt_INR. specialize (tagged _ (integer_INR n) _ (integer_INR j) (conj (pos_INR j) J)).
    rewrite power_minus_1 in tagged. lra.
  - replace (_ * sum _ _ _) with (sign (b - a) * Riemann_sum f p).
    + apply fine.
      * apply (Rle_lt_trans _ _ _ step), Rlt_div_l; [lra|].
        rewrite Rmult_comm. apply Rlt_div_l; lra.
      * rewrite Rmin_left, Rmax_right, last, first by lra. split; [easy|]. simpl.
        split; field; lra.
    + unfold sum. rewrite total, sign_eq_1, range_naturals, map_map, power_minus_1; lra.
Qed.
