(** * Parseval's equality for a regular Sturm-Liouville problem *)

From Coq Require Import Classical Lia Lra.
From Eigenproof Require Import Textbook MeanSquare Completeness.
From Coquelicot Require Import Coquelicot.
From Eigenproof Require Stated.

(** ** The equation y'' = p y, given one solution that is not 0 *)

Section Equation.

Variables (a b : R) (p y z : curve).
Hypothesis ab : a < b.
Hypothesis Y : derives y z.
Hypothesis Z : derives z (fun x => p x * y x).
Hypothesis start : y a <> 0 \/ z a <> 0.

(** Gronwall's argument, in the direction s from a to x. *)
Lemma never_at_rest x : 0 < y x * y x + z x * z x.
Proof.
  destruct (has_primitive (curve_of (fun x => Rabs (1 + p x)))) as [K DK]. simpl in DK.
  assert (exists s, s = 1 /\ a <= x \/ s = -1 /\ x <= a) as [s direction].
  { destruct (Rle_dec a x); [exists 1 | exists (-1)]; lra. }
  set (slope t := 2 * (1 + p t) * y t * z t + s * Rabs (1 + p t) * (y t * y t + z t * z t)).
  set (energy t := (y t * y t + z t * z t) * exp (s * K t)).
  assert (D : derives energy (fun t => slope t * exp (s * K t))).
  { intros t. unfold energy, slope. differentiate. ring. }
  destruct (MVT_gen energy a x _ (fun t _ => D t)) as (t & _ & E).
  { intros t _. eapply continuity_pt_filterlim, differentiable_continuous, D. }
  assert (0 <= slope t * (x - a)).
  { pose proof (Rle_0_sqr (y t + z t)). pose proof (Rle_0_sqr (y t - z t)). unfold Rsqr in *.
    assert (0 <= s * slope t); destruct direction as [[-> ?] | [-> ?]];
      [unfold slope; split_Rabs; nra .. | nra | nra]. }
  assert (0 < energy a) by (apply Rmult_lt_0_compat; [destruct start; nra | apply exp_pos]).
  apply (Rmult_lt_reg_r _ _ _ (exp_pos (s * K x))). fold (energy x).
  pose proof (exp_pos (s * K t)). nra.
Qed.

Lemma solution_nonzero : 0 < inner a b y y.
Proof.
  apply Rnot_le_lt. intros zero.
  assert (flat : forall u u' : R -> R, derives u u' -> (forall x, a < x < b -> u x = 0) ->
                 forall x, a < x < b -> u' x = 0).
  { intros u u' D H x X. rewrite <- (is_derive_unique _ _ _ (D x)), <- (Derive_const 0 x).
    apply Derive_ext_loc, (locally_interval _ x a b); [apply X .. | intros; now apply H]. }
  assert (vanishes : forall x, a < x < b -> y x = 0).
  { intros x X. enough (y x * y x = 0) by nra. apply (flat _ _ (inner_derives a y y)); auto.
    intros t T.
    apply Rle_antisym; [eapply Rle_trans, zero; apply square_on_part | apply inner_nonnegative];
      lra. }
  pose proof (never_at_rest ((a + b) / 2)) as H. rewrite vanishes, (flat y z Y vanishes) in H; lra.
Qed.

Lemma second_solution : exists (w : curve) (w' : R -> R),
  derives w w' /\ derives w' (fun x => p x * w x) /\ forall x, y x * w' x = 1 + z x * w x.
Proof.
  set (r x := / (y x * y x + z x * z x)).
  assert (nonzero : forall x, y x * y x + z x * z x <> 0)
    by (intros; apply Rgt_not_eq, never_at_rest).
  assert (Dr : derives r (fun x => -2 * (1 + p x) * y x * z x * r x * r x)).
  { intros x. unfold r. differentiate; [apply nonzero | field; apply nonzero]. }
  pose proof (fun x => differentiable_continuous r x _ (Dr x)).
  destruct (has_primitive (curve_of (fun x => (1 + p x) * (y x * y x - z x * z x) * r x * r x)))
    as [A DA]. simpl in DA.
  exists (curve_of (fun x => A x * y x - z x * r x)), (fun x => A x * z x + y x * r x). simpl.
  split; [|split]; intros x; [differentiate .. |]; unfold r; field; apply nonzero.
Qed.

(** By variation of constants. *)
Lemma inhomogeneous gamma delta : exists K, forall g : curve,
  (gamma * y b + delta * z b = 0 -> inner a b y g = 0) ->
  exists (u : curve) u', derives u u' /\ derives u' (fun x => p x * u x - g x) /\
    (exists c, u a = c * y a /\ u' a = c * z a) /\ gamma * u b + delta * u' b = 0 /\
    inner a b u u <= K * inner a b g g.
Proof.
  destruct second_solution as (w & w' & W & W' & wronskian).
  set (k := (gamma * w b + delta * w' b) / (gamma * y b + delta * z b)).
  set (M := 3 * (2 * inner a b w w + k * k * inner a b y y)).
  exists (2 * (M + inner a b w w) * inner a b y y). intros g orthogonal.
  set (c := k * inner a b y g - inner a b w g).
  set (F x := inner a x w g). set (G x := inner a x y g).
  assert (DF : derives F (fun x => w x * g x)) by apply inner_derives.
  assert (DG : derives G (fun x => y x * g x)) by apply inner_derives.
  assert (U : derives (fun x => (F x + c) * y x - G x * w x)
                      (fun x => (F x + c) * z x - G x * w' x)).
  { intros x. clearbody F G. differentiate. ring. }
  exists (differentiable_curve U). eexists. split; [exact U|]. split; [|split; [|split]].
  - intros x. simpl. clearbody F G. differentiate.
    pose proof (f_equal (Rmult (g x)) (wronskian x)). lra.
  - exists c. simpl. unfold F, G. rewrite !inner_point. split; ring.
  - simpl. unfold F, G, c. destruct (Req_dec (gamma * y b + delta * z b) 0) as [->%orthogonal|].
    + ring.
    + unfold k. now field.
  - eapply Rle_trans.
    + apply (square_below _ (2 * (M * inner a b g g)) y (2 * (inner a b y y * inner a b g g)) w);
        [lra|]. intros x X. simpl.
      assert (X' : a <= x <= b) by lra. assert (B : a <= b <= b) by lra.
      assert (first : (F x + c) * (F x + c) <= M * inner a b g g).
      { pose proof (schwarz w g X'). pose proof (schwarz w g B).
        pose proof (Rmult_le_compat_l _ _ _ (Rle_0_sqr k) (schwarz y g B)).
        pose proof (Rle_0_sqr (F x - k * G b)). pose proof (Rle_0_sqr (F x + F b)).
        pose proof (Rle_0_sqr (F b + k * G b)). unfold M, c, F, G, Rsqr in *. lra. }
      pose proof (Rmult_le_compat_l _ _ _ (Rle_0_sqr (y x)) first).
      pose proof (Rmult_le_compat_l _ _ _ (Rle_0_sqr (w x)) (schwarz y g X')).
      pose proof (Rle_0_sqr ((F x + c) * y x + G x * w x)). unfold G, Rsqr in *. lra.
    + right. ring.
Qed.

End Equation.

(** ** The operator -u'' + q u, with its boundary conditions *)

Section Operator.

Variables (a b alpha beta gamma delta : R) (q : curve).
Hypothesis ab : a < b.
Hypothesis at_a : alpha <> 0 \/ beta <> 0.
Hypothesis at_b : gamma <> 0 \/ delta <> 0.

Definition maps (u g : curve) : Prop := exists u' : R -> R,
  derives u u' /\ derives u' (fun x => q x * u x - g x) /\
  alpha * u a + beta * u' a = 0 /\ gamma * u b + delta * u' b = 0.

Lemma maps_ext u (g h : curve) : maps u g -> (forall x, g x = h x) -> maps u h.
Proof.
  intros (u' & U & U' & ends) same. exists u'. split; [easy | split; [|easy]].
  intros x. now rewrite <- same.
Qed.

Lemma maps_linear s t u g v h : maps u g -> maps v h -> maps (mix s u t v) (mix s g t h).
Proof.
  intros (u' & U & U' & Ua & Ub) (v' & V & V' & Va & Vb). exists (fun x => s * u' x + t * v' x).
  simpl. do 2 (split; [intros x; differentiate; ring|]).
  apply (f_equal (Rmult s)) in Ua, Ub. apply (f_equal (Rmult t)) in Va, Vb. lra.
Qed.

Lemma same_condition {s t u u' v v'} : s <> 0 \/ t <> 0 ->
  s * u + t * u' = 0 -> s * v + t * v' = 0 -> u * v' - u' * v = 0.
Proof.
  intros [H | H] U V; apply Rmult_eq_reg_l with (2 := H).
  - apply (f_equal (Rmult v')) in U. apply (f_equal (Rmult u')) in V. lra.
  - apply (f_equal (Rmult v)) in U. apply (f_equal (Rmult u)) in V. lra.
Qed.

Lemma maps_symmetric u g v h : maps u g -> maps v h -> inner a b g v = inner a b u h.
Proof.
  intros (u' & U & U' & Ua & Ub) (v' & V & V' & Va & Vb).
  pose proof (same_condition at_a Ua Va). pose proof (same_condition at_b Ub Vb).
  pose proof (is_inner_mix a b 1 g v (-1) u h) as E.
  apply (by_antiderivative (fun x => u x * v' x - u' x * v x)) in E; [lra|..]; intros x.
  - differentiate. ring.
  - continuity_by_form.
Qed.

Lemma maps_dense f e : 0 < e ->
  exists u g, maps u g /\ inner a b (mix 1 f (-1) u) (mix 1 f (-1) u) <= e.
Proof.
  intros E. assert (small : 0 < e / 10) by lra.
  destruct (smooth_dense f _ ab small) as (u & u' & u'' & U & U' & near).
  destruct (small_correction a b alpha beta (- (alpha * u a + beta * u' a)) _ ab
              ltac:(auto) at_a small) as (v & v' & v'' & V & V' & vb & v'b & Va & size_v).
  destruct (small_correction b a gamma delta (- (gamma * u b + delta * u' b)) _ ab
              ltac:(auto) at_b small) as (w & w' & w'' & W & W' & wa & w'a & Wb & size_w).
  exists (mix 1 u 1 (mix 1 v 1 w)),
         (curve_of (fun x => q x * (u x + v x + w x) - u'' x - v'' x - w'' x)).
  split.
  - exists (fun x => u' x + v' x + w' x). simpl. do 2 (split; [intros x; differentiate; ring|]).
    rewrite vb, v'b, wa, w'a. lra.
  - apply Rlt_le in ab.
    eapply Rle_trans; [apply (square_below _ 2 (mix 1 f (-1) u) 2 (mix 1 v 1 w) ab)|].
    + intros x _. simpl. pose proof (Rle_0_sqr (f x - u x + v x + w x)). unfold Rsqr in *. lra.
    + rewrite (square_mix a b 1 v). pose proof (form_nonnegative 1 v (-1) w ab). lra.
Qed.

End Operator.

Lemma increasing_is_injective (s : nat -> R) :
  (forall n, s n < s (S n)) -> forall k n, k <> n -> s k <> s n.
Proof.
  intros step.
  assert (H : forall k n, (k < n)%nat -> s k < s n) by (induction 1; eauto using Rlt_trans).
  intros k n [K%H | K%H]%Nat.lt_gt_cases; lra.
Qed.

Lemma parseval_holds : Stated.parseval.
Proof.
  intros N c e f q y z a alpha b beta delta gamma
    (ab & A & B & Q & F & DY & DZ & at_a & start & at_b & all & coefficient & norm).
  rewrite !power_2 in A, B.
  assert (A' : alpha <> 0 \/ beta <> 0) by (destruct (Req_dec alpha 0); [right; nra | auto]).
  assert (B' : gamma <> 0 \/ delta <> 0) by (destruct (Req_dec gamma 0); [right; nra | auto]).
  set (fc := Build_curve f (fun x => proj1 (continuous_iff f x) (F x I))).
  set (qc := Build_curve q (fun x => proj1 (continuous_iff q x) (Q x I))).
  assert (Y : forall l, derives (y l) (z l)) by (intros; now apply derivative_iff, DY).
  assert (Z : forall l, derives (z l) (fun x => (-1 * l + q x) * y l x))
    by (intros; now apply derivative_iff, DZ).
  set (yc l := differentiable_curve (Y l)). set (zc l := differentiable_curve (Z l)).
  assert (P : forall l x, continuous (fun x => -1 * l + qc x) x) by (intros; continuity_by_form).
  set (pc l := Build_curve _ (P l)). set (level n := e (INR (S n))).
  assert (counted : forall n, 1 <= INR (S n)) by (intros; apply (le_INR 1); lia).
  pose proof (fun n => at_b _ (integer_INR _) (counted n)) as levels.
  apply sequence_limit_iff. replace (integral _ a b) with (inner a b fc fc).
  2:{ symmetry. apply integral_iff. generalize (is_inner a b fc fc). apply is_RInt_ext.
      intros. now rewrite power_2. }
  apply (parseval a b (maps a b alpha beta gamma delta qc) (fun n => yc (level n)) level).
  - lra.
  - apply maps_ext.
  - apply maps_linear.
  - now apply maps_symmetric.
  - intros n. exists (z (level n)). split; [apply Y | split; [|split; [now apply at_a|]]].
    + intros x. evar_last; [apply Z | simpl; ring].
    + rewrite Rplus_comm. apply levels.
  - apply increasing_is_injective. intros n. unfold level.
    rewrite (S_INR (S n)), Rplus_comm. apply levels.
  - intros n. exact (solution_nonzero a b (pc (level n)) (yc _) (zc _) ab (Y _) (Z _) (start _ I)).
  - intros l.
    assert (exists n, gamma * y l b + delta * z l b = 0 -> l = level n) as [n listed].
    { apply NNPP. intros none. apply (all l).
      - apply NNPP. intros no. apply none. exists O. lra.
      - intros k K one ->.
        destruct (integer_is_natural k K) as [[|n] ->]; [lra | simpl in one; lra|].
        apply none. now exists n. }
    destruct (inhomogeneous a b (pc l) (yc l) (zc l) ab (Y l) (Z l) (start l I) gamma delta)
      as [K H].
    exists (S n), K. intros g G.
    destruct (H g) as (u & u' & U & U' & (k & ua & u'a) & ub & size); [intros ->%listed; auto|].
    exists u. split; [|easy]. exists u'. split; [easy | split; [|split; [|easy]]].
    + intros x. evar_last; [apply U' | simpl; ring].
    + rewrite ua, u'a. pose proof (f_equal (Rmult k) (at_a l I)). simpl. lra.
  - now apply maps_dense.
  - apply sum_empty; [apply integer_number .. | simpl; lra].
  - intros n. rewrite (sum_last _ (integer_number 1) (integer_INR (S n)) (counted n)).
    replace (-1 + INR (S n)) with (INR n) by (rewrite S_INR; ring). f_equal.
    rewrite power_2, power_minus_1, Rmult_comm, (inner_comm a b _ fc).
    replace (c _) with (inner a b fc (yc (level n))).
    + apply (f_equal (Rdiv _)). symmetry. apply (is_RInt_unique (V := R_CompleteNormedModule)).
      generalize (proj1 (integral_iff _ _ _ _) (norm _ (integer_INR _) (counted n))).
      apply is_RInt_ext. intros. apply power_2.
    + apply (is_RInt_unique (V := R_CompleteNormedModule)), integral_iff.
      exact (coefficient _ (integer_INR _) (counted n)).
Qed.
