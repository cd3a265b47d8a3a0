(** * Continuous functions with the inner product of an interval, and smooth approximation *)

From Coq Require Import Lia Lra.
From Eigenproof Require Import Textbook.
From Coquelicot Require Import Coquelicot.

Record curve := { at_point :> R -> R; is_continuous : forall x, continuous at_point x }.
Global Hint Resolve is_continuous : core.

Notation derives u u' := (forall x : R, is_derive (u : R -> R) x ((u' : R -> R) x)) (only parsing).

(** Proves [is_derive] up to an equation, from the derivatives among the hypotheses. *)
Ltac differentiate :=
  auto_derive;
  [repeat split; try (eexists; solve [eauto])
  |repeat match goal with |- context [Derive ?f ?x] =>
     erewrite (is_derive_unique f x) by solve [eauto] end].

(** The curve that a function is, if its form shows that it is continuous. *)
Notation curve_of f :=
  (Build_curve f ltac:(intro; continuity_by_form)) (only parsing).

Definition differentiable_curve {u u' : R -> R} (D : derives u u') : curve :=
  Build_curve u (fun x => differentiable_continuous u x _ (D x)).

Definition mix (s : R) (u : curve) (t : R) (v : curve) : curve :=
  curve_of (fun x => s * u x + t * v x).

Lemma mix_derives s t {u u' v v' : curve} :
  derives u u' -> derives v v' -> derives (mix s u t v) (mix s u' t v').
Proof. intros U V x. simpl. differentiate. ring. Qed.

Definition inner (a b : R) (u v : curve) : R := RInt (fun x => u x * v x) a b.

Lemma inner_derives a u v : derives (fun x => inner a x u v) (fun x => u x * v x).
Proof. intros x. apply (primitive (fun x => u x * v x)). intros. continuity_by_form. Qed.

Lemma inner_point a u v : inner a a u v = 0.
Proof. apply (RInt_point a (fun x => u x * v x)). Qed.

Lemma is_inner a b (u v : curve) : is_RInt (fun x => u x * v x) a b (inner a b u v).
Proof. apply (RInt_correct (fun x => u x * v x)), integrable. intros. continuity_by_form. Qed.

Lemma inner_comm a b u v : inner a b u v = inner a b v u.
Proof. apply (RInt_ext (V := R_CompleteNormedModule)). intros. apply Rmult_comm. Qed.

Lemma is_inner_mix a b s (u v : curve) t (u' v' : curve) :
  is_RInt (fun x => s * (u x * v x) + t * (u' x * v' x)) a b
          (s * inner a b u v + t * inner a b u' v').
Proof.
  exact (is_RInt_plus _ _ _ _ _ _ (is_RInt_scal _ _ _ s _ (is_inner a b u v))
                                  (is_RInt_scal _ _ _ t _ (is_inner a b u' v'))).
Qed.

Lemma inner_mix_l a b s u t v w : inner a b (mix s u t v) w = s * inner a b u w + t * inner a b v w.
Proof.
  apply (is_RInt_unique (V := R_CompleteNormedModule)). generalize (is_inner_mix a b s u w t v w).
  apply is_RInt_ext. intros. simpl. ring.
Qed.

Lemma inner_mix_r a b s u t v w : inner a b w (mix s u t v) = s * inner a b w u + t * inner a b w v.
Proof. now rewrite !(inner_comm a b w), inner_mix_l. Qed.

Lemma inner_nonnegative {a b} u : a <= b -> 0 <= inner a b u u.
Proof. intros ab. apply (is_RInt_ge_0 _ a b _ ab (is_inner a b u u)). intros. nra. Qed.

Lemma square_mix a b s u t v : inner a b (mix s u t v) (mix s u t v) =
  s * s * inner a b u u + 2 * s * t * inner a b u v + t * t * inner a b v v.
Proof. rewrite inner_mix_l, !inner_mix_r, (inner_comm a b v u). ring. Qed.

Lemma form_nonnegative {a b} s u t v : a <= b ->
  0 <= s * s * inner a b u u + 2 * s * t * inner a b u v + t * t * inner a b v v.
Proof. rewrite <- square_mix. apply inner_nonnegative. Qed.

Lemma square_below {a b} (w : curve) s (u : curve) t (v : curve) : a <= b ->
  (forall x, a < x < b -> w x * w x <= s * (u x * u x) + t * (v x * v x)) ->
  inner a b w w <= s * inner a b u u + t * inner a b v v.
Proof.
  intros ab. exact (is_RInt_le _ _ a b _ _ ab (is_inner a b w w) (is_inner_mix _ _ _ _ _ _ _ _)).
Qed.

Lemma square_on_part {a x b} u : a <= x <= b -> inner a x u u <= inner a b u u.
Proof.
  intros [ax xb]. pose proof (inner_nonnegative u xb).
  replace (inner a b u u) with (inner a x u u + inner x b u u); [lra|]. symmetry.
  exact (is_RInt_unique _ _ _ _
           (is_RInt_Chasles _ _ _ _ _ _ (is_inner a x u u) (is_inner x b u u))).
Qed.

Lemma schwarz {a x b} u v : a <= x <= b ->
  inner a x u v * inner a x u v <= inner a b u u * inner a b v v.
Proof.
  intros X. apply Rle_trans with (inner a x u u * inner a x v v).
  - pose proof (fun s t => form_nonnegative s u t v (proj1 X)) as form.
    destruct (inner_nonnegative v (proj1 X)) as [positive | zero].
    + specialize (form (inner a x v v) (- inner a x u v)). nra.
    + specialize (form (inner a x u v) (- inner a x u u - 1)). rewrite <- zero in *.
      pose proof (inner_nonnegative u (proj1 X)). nra.
  - apply Rmult_le_compat; now apply inner_nonnegative || apply square_on_part.
Qed.

(** ** Smooth functions are dense *)

Definition difference (h : R) (u : curve) : curve := curve_of (fun x => (u (x + h) - u x) * / h).

Lemma difference_derives h {u u' :
  curve} : derives u u' -> derives (difference h u) (difference h u').
Proof. intros U x. simpl. differentiate. ring. Qed.

Lemma difference_near a b {u u' : curve} e : derives u u' -> 0 < e ->
  exists h, forall x, a <= x <= b -> Rabs (difference h u x - u' x) < e.
Proof.
  intros U E. destruct (@Heine_cor2 u' a (b + 1)) with (eps := mkposreal e E) as [d uniform].
  { intros. apply continuity_pt_filterlim, is_continuous. }
  pose proof (Rmin_pos _ _ (cond_pos d) Rlt_0_1). pose proof (Rmin_l d 1). pose proof (Rmin_r d 1).
  exists (Rmin d 1). intros x X. simpl.
  destruct (lagrange_mean_value u u' x (x + Rmin d 1)) as (t & T & ->); auto; [lra|].
  replace (_ * / _) with (u' t) by (field; lra). apply uniform; split_Rabs; lra.
Qed.

Lemma has_primitive (f : curve) : exists u : curve, derives u f.
Proof.
  pose proof (fun x => primitive f 0 x (is_continuous f)) as D. now exists (differentiable_curve D).
Qed.

Lemma smooth_dense {a b} (f : curve) e : a < b -> 0 < e ->
  exists u u' u'' : curve,
    derives u u' /\ derives u' u'' /\ inner a b (mix 1 f (-1) u) (mix 1 f (-1) u) <= e.
Proof.
  intros ab E. assert (Q : 0 < e / (b - a)) by (apply Rdiv_lt_0_compat; lra).
  pose proof (sqrt_lt_R0 _ Q). set (d := sqrt (e / (b - a))) in *.
  destruct (has_primitive f) as [F DF].
  destruct (difference_near a b (d / 2) DF) as [h near]; [lra|].
  destruct (has_primitive (difference h F)) as [G DG].
  destruct (difference_near a b (d / 2) DG) as [k nearer]; [lra|].
  exists (difference k G), (difference k (difference h F)), (difference k (difference h f)).
  split; [|split]; auto using difference_derives.
  replace e with ((b - a) * (d * d)) by (unfold d; rewrite sqrt_sqrt; [field|]; lra).
  apply (is_RInt_le _ _ a b _ _ (Rlt_le _ _ ab) (is_inner _ _ _ _) (is_RInt_const a b (d * d))).
  intros x X. specialize (near x ltac:(lra)). specialize (nearer x ltac:(lra)).
  cbn [mix at_point]. assert (- d < 1 * f x + -1 * difference k G x < d) by (split_Rabs; lra). nra.
Qed.

(** ** A boundary condition can be met at a small cost *)

Definition monomial (near far c : R) (n : nat) : curve :=
  curve_of (fun x => c * ((x - far) * / (near - far)) ^ n).

Lemma monomial_derives near far c n :
  derives (monomial near far c (S n)) (monomial near far (c * INR (S n) / (near - far)) n).
Proof.
  intros x. cbn [monomial at_point]. auto_derive; [easy|]. unfold Rdiv, Rminus. simpl. ring.
Qed.

Lemma monomial_near near far c n : near <> far -> monomial near far c n near = c.
Proof. intros. simpl. rewrite Rinv_r, pow1; lra. Qed.

Lemma monomial_far near far c n : monomial near far c (S n) far = 0.
Proof. simpl. ring. Qed.

Lemma monomial_square {a b near far} c n : a < b -> near = a /\ far = b \/ near = b /\ far = a ->
  inner a b (monomial near far c n) (monomial near far c n) = c * c * (b - a) / INR (S (n + n)).
Proof.
  intros ab ends. assert (INR (S (n + n)) <> 0) by now apply not_0_INR.
  rewrite (by_antiderivative
             (monomial near far (c * c * (near - far) / INR (S (n + n))) (S (n + n)))
             (is_inner _ _ _ _)).
  - destruct ends as [[-> ->] | [-> ->]]; rewrite monomial_far, monomial_near by lra; now field.
  - intros x. evar_last; [apply monomial_derives|]. cbn [monomial at_point]. rewrite pow_add.
    in_reals. field. lra.
  - intros. continuity_by_form.
Qed.

Lemma affine_stays_away s t : s <> 0 \/ t <> 0 ->
  exists m, 0 < m /\ eventually (fun n => m <= (s + t * INR n) * (s + t * INR n)).
Proof.
  intros H. destruct (Req_dec t 0) as [-> | T%Rabs_pos_lt].
  - exists (s * s). split; [destruct H; nra | apply filter_forall; intros; lra].
  - exists 1. split; [lra|]. generalize (eventually_beyond ((Rabs s + 1) / Rabs t)).
    apply filter_imp. intros n N%Rle_div_l; [|easy].
    assert (s + t * INR n <= -1 \/ 1 <= s + t * INR n) as [|] by (split_Rabs; lra); nra.
Qed.

Lemma small_correction {a b} near far s t value e :
  a < b -> near = a /\ far = b \/ near = b /\ far = a -> s <> 0 \/ t <> 0 -> 0 < e ->
  exists u u' u'' : curve, derives u u' /\ derives u' u'' /\
    u far = 0 /\ u' far = 0 /\ s * u near + t * u' near = value /\ inner a b u u <= e.
Proof.
  intros ab ends nonzero E. destruct (affine_stays_away s (t / (near - far))) as (m & M & away).
  { destruct nonzero; [now left | right].
    apply Rmult_integral_contrapositive_currified, Rinv_neq_0_compat; lra. }
  destruct (filter_and _ _ away (eventually_beyond (value * value / m * (b - a) / e))) as [n H].
  destruct (H (S (S n))) as [apart large]; [lia|]. clear H away.
  set (k := s + _) in apart. assert (K : k <> 0) by nra.
  exists (monomial near far (value / k) (S (S n))). do 2 eexists.
  do 2 (split; [apply monomial_derives|]). do 2 (split; [apply monomial_far|]). split.
  - rewrite !monomial_near by lra. transitivity (value / k * k); [|now field].
    generalize (value / k). intros. unfold k, Rdiv. ring.
  - rewrite (monomial_square _ _ ab ends). apply Rle_div_l; [apply lt_0_INR; lia|].
    apply Rle_div_l in large; [|easy].
    assert (INR (S (S n)) <= INR (S (S (S n) + S (S n)))) by (apply le_INR; lia).
    enough (value / k * (value / k) <= value * value / m) by nra.
    replace (value / k * _) with (value * value / (k * k)) by now field.
    apply Rmult_le_compat_l; [nra | now apply Rinv_le_contravar].
Qed.
