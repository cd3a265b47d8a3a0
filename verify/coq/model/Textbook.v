(** * The core's limits, derivatives and integrals in Coquelicot's terms, with the tools that the
    proofs of the axioms and the citations share *)

From Coq Require Import Lra.
From Eigenproof Require Export Recursion.
From Coquelicot Require Import Coquelicot.

Lemma the_iff (P : R -> Prop) v : (forall x y, P x -> P y -> x = y) ->
  (exists x, P x) /\ the P = v <-> P v.
Proof.
  intros unique. split; [intros [H <-]; now apply the_spec|].
  split; [|apply unique; [apply the_spec|]]; eauto.
Qed.

Lemma limit_iff f a (v : R) : has_limit f a /\ limit f a = v <-> is_lim f a v.
Proof. apply (the_iff (is_lim f a)). intros x y X%is_lim_unique Y%is_lim_unique. congruence. Qed.

Lemma tail_limit_iff f (v : R) : has_tail_limit f /\ tail_limit f = v <-> is_lim f p_infty v.
Proof.
  apply (the_iff (is_lim f p_infty)). intros x y X%is_lim_unique Y%is_lim_unique. congruence.
Qed.

Lemma sequence_limit_iff f (v : R) :
  has_sequence_limit f /\ sequence_limit f = v <-> is_lim_seq (fun n => f (INR n)) v.
Proof.
  apply (the_iff (is_lim_seq _)). intros x y X%is_lim_seq_unique Y%is_lim_seq_unique. congruence.
Qed.

Lemma derivative_iff f a (v : R) : has_derivative f a /\ derivative f a = v <-> is_derive f a v.
Proof.
  apply (the_iff (is_derive f a)). intros x y X%is_derive_unique Y%is_derive_unique. congruence.
Qed.

Lemma integral_iff f a b (v : R) : has_integral f a b /\ integral f a b = v <-> is_RInt f a b v.
Proof.
  apply (the_iff (is_RInt f a b)). intros x y X Y.
  now rewrite <- (is_RInt_unique f a b x), <- (is_RInt_unique f a b y).
Qed.

Lemma continuous_iff f x : has_limit f x /\ limit f x = f x <-> continuous f x.
Proof.
  rewrite limit_iff. unfold continuous.
  rewrite <- continuity_pt_filterlim, continuity_pt_filterlim'. reflexivity.
Qed.

Lemma integral_RInt f a b : ex_RInt f a b -> integral f a b = RInt f a b.
Proof. intros H. apply integral_iff. exact (RInt_correct f a b H). Qed.

(** ** Powers *)

Lemma power_2 x : x ** 2 = x * x.
Proof. rewrite power_IZR. simpl. ring. Qed.

Lemma power_half x : 0 <= x -> x ** (1 / 2) = sqrt x.
Proof.
  intros [H | <-]; [|rewrite sqrt_0; apply power_of_0; lra].
  rewrite power_positive, <- Rpower_sqrt by easy. unfold Rpower. f_equal. lra.
Qed.

(** ** Limits *)

(** Coquelicot states equations in its own structures, which [ring] and [lra] do not know. *)
Ltac in_reals :=
  repeat change (scal ?x ?y) with (x * y); repeat change (plus ?x ?y) with (x + y);
  repeat change (minus ?x ?y) with (x - y); repeat change (opp ?x) with (- x);
  repeat change (norm ?x) with (Rabs x); try change (?x = ?y) with (x = y :> R).

Lemma tends {T} (F : (T -> Prop) -> Prop) {FF : Filter F} (f : T -> R) (v : R) :
  filterlim f F (locally v) <-> forall e, 0 < e -> F (fun x => Rabs (f x - v) < e).
Proof.
  rewrite filterlim_locally. split; [intros H e E; exact (H (mkposreal e E))|].
  intros H e. apply H, cond_pos.
Qed.

Lemma squeezed {T} (F : (T -> Prop) -> Prop) {FF : Filter F} (f g : T -> R) (v : R) :
  filterlim g F (locally 0) -> F (fun x => Rabs (v + -1 * f x) <= g x) -> filterlim f F (locally v).
Proof.
  rewrite !(tends F). intros G below e E. generalize (filter_and _ _ (G e E) below).
  apply filter_imp. intros x []. split_Rabs; lra.
Qed.

Lemma eventually_beyond a : eventually (fun n => a <= INR n).
Proof. apply is_lim_seq_INR. exists a. intros. lra. Qed.

Lemma unbounded (f size : R -> R) a : is_lim (fun x => f x ** (-1)) p_infty 0 ->
  (forall x, a <= x -> 0 < size x /\ size x = Rabs (f x)) -> is_lim size p_infty p_infty.
Proof.
  intros H same. apply is_lim_spec. intros M.
  assert (E : 0 < / (Rabs M + 1)) by (apply Rinv_0_lt_compat; split_Rabs; lra).
  destruct (proj1 (tends _ _ 0) H _ E) as [b small].
  exists (Rmax a b). intros x [A%Rlt_le%same B%small]%Rmax_Rlt.
  rewrite Rminus_0_r, power_minus_1, Rabs_inv, <- (proj2 A) in B.
  apply Rinv_lt_cancel in B; [split_Rabs|]; lra.
Qed.

(** ** Continuity *)

Lemma differentiable_continuous (f : R -> R) x (l : R) : is_derive f x l -> continuous f x.
Proof. intros. apply (ex_derive_continuous f). now exists l. Qed.

(** Proves [continuous f x] from the form of [f] and the hypotheses. *)
Ltac continuity_by_form :=
  solve [auto] ||
  lazymatch goal with
  | |- continuous (fun _ => ?c) _ => apply continuous_const
  | |- continuous (fun x => x) _ => apply continuous_id
  | |- continuous (fun x => @?f x + @?g x) _ => apply (continuous_plus f g); continuity_by_form
  | |- continuous (fun x => @?f x - @?g x) _ => apply (continuous_minus f g); continuity_by_form
  | |- continuous (fun x => @?f x * @?g x) _ => apply (continuous_mult f g); continuity_by_form
  | |- continuous (fun x => - @?f x) _ => apply (continuous_opp f); continuity_by_form
  | |- continuous (fun x => @?f x ^ ?n) _ =>
      apply (continuous_comp f (fun y => y ^ n));
      [continuity_by_form | apply (ex_derive_continuous (fun y => y ^ n)); now auto_derive]
  | |- continuous (fun x => ?g (@?f x)) _ =>
      apply (continuous_comp f g);
      [continuity_by_form
      | solve [auto using continuous_sqrt, continuous_Rabs, continuous_sin, continuous_cos,
                          continuous_exp]]
  end.

Lemma integrable (f : R -> R) a b : (forall x, continuous f x) -> ex_RInt f a b.
Proof. intros. now apply (ex_RInt_continuous f). Qed.

Lemma primitive (f : R -> R) a x : (forall x, continuous f x) -> is_derive (RInt f a) x (f x).
Proof.
  intros H. apply (is_derive_RInt f _ a); auto.
  apply filter_forall. intros y. now apply (RInt_correct f), integrable.
Qed.

Lemma primitive_integral f a x :
  (forall x, continuous f x) -> is_derive (integral f a) x (f x).
Proof.
  intros H. apply is_derive_ext with (RInt f a); [|now apply primitive].
  intros y. symmetry. now apply integral_RInt, integrable.
Qed.

Lemma by_antiderivative (F : R -> R) {f : R -> R} {a b v : R} : is_RInt f a b v ->
  (forall x, is_derive F x (f x)) -> (forall x, continuous f x) -> v = F b - F a.
Proof.
  intros V D C. rewrite <- (is_RInt_unique f a b v V).
  apply (is_RInt_unique f), (is_RInt_derive F f); auto.
Qed.

(** ** The mean value theorem, at an inner point *)

Lemma cauchy_mean_value (f g f' g' : R -> R) a b : a < b ->
  (forall x, a <= x <= b -> continuous f x /\ continuous g x) ->
  (forall x, a < x < b -> is_derive f x (f' x) /\ is_derive g x (g' x)) ->
  exists x, a < x < b /\ (g b - g a) * f' x = (f b - f a) * g' x.
Proof.
  intros ab C D.
  destruct (MVT f g a b (fun x H => exist _ _ (proj1 (is_derive_Reals _ _ _) (proj1 (D x H))))
                        (fun x H => exist _ _ (proj1 (is_derive_Reals _ _ _) (proj2 (D x H)))) ab)
    as (x & inside & E); [intros; now apply continuity_pt_filterlim, C ..|].
  now exists x.
Qed.

Lemma lagrange_mean_value (f f' : R -> R) a b : a < b ->
  (forall x, a <= x <= b -> continuous f x) -> (forall x, a < x < b -> is_derive f x (f' x)) ->
  exists x, a < x < b /\ f b - f a = (b - a) * f' x.
Proof.
  intros ab C D. destruct (cauchy_mean_value f (fun x => x) f' (fun _ => 1) a b ab) as (x & ? & ?).
  - auto using continuous_id.
  - split; [auto | now auto_derive].
  - exists x. lra.
Qed.

Lemma flat_is_constant (f : R -> R) a b : (forall x, is_derive f x 0) -> f a = f b.
Proof.
  intros D. destruct (MVT_gen f a b (fun _ => 0)) as (x & _ & E); auto; [|lra].
  intros x _. apply continuity_pt_filterlim, (differentiable_continuous f x 0), D.
Qed.
