(** * The rules [derivative] and [limit]: one lemma an operation, chosen by the function's shape *)

From Coq Require Import Classical Lra Lia.
From Coquelicot Require Import Coquelicot.
From Eigenproof Require Export Basics.

(** ** Derivatives of the elementary functions, written as the core writes them *)

Definition slope (f : R -> R) (a l : R) : Prop := is_derive f a l.

Lemma slope_equal f a l m : slope f a l -> l = m -> slope f a m.
Proof. now intros H <-. Qed.

Lemma slope_near f g a l : locally a (fun x => f x = g x) -> slope f a l -> slope g a l.
Proof. exact (is_derive_ext_loc f g a l). Qed.

Lemma slope_constant c a : slope (fun _ => c) a 0.
Proof. exact (is_derive_const c a). Qed.

Lemma slope_identity a : slope (fun x => x) a 1.
Proof. exact (is_derive_id a). Qed.

Lemma slope_add f g a l m : slope f a l -> slope g a m -> slope (fun x => f x + g x) a (l + m).
Proof. exact (is_derive_plus f g a l m). Qed.

Lemma slope_mul f g a l m :
  slope f a l -> slope g a m -> slope (fun x => f x * g x) a (l * g a + f a * m).
Proof. apply Derive.is_derive_mult. Qed.

Lemma slope_chain h f a l m : slope h (f a) m -> slope f a l -> slope (fun x => h (f x)) a (l * m).
Proof. exact (is_derive_comp h f a m l). Qed.

Lemma power_2 x : x ** 2 = x * x.
Proof. rewrite power_IZR. simpl. ring. Qed.

Lemma power_half x : 0 < x -> x ** (1/2) = sqrt x.
Proof.
  intros. rewrite power_positive, <- Rpower_sqrt by easy. unfold Rpower. f_equal. lra.
Qed.

Lemma slope_exp u : slope exp u (exp u).
Proof. apply is_derive_exp. Qed.

Lemma slope_ln u : 0 < u -> slope ln u (u ** (-1)).
Proof. rewrite power_minus_1. apply is_derive_ln. Qed.

Lemma slope_sin u : slope sin u (cos u).
Proof. apply is_derive_sin. Qed.

Lemma slope_cos u : slope cos u (- sin u).
Proof. apply is_derive_cos. Qed.

Lemma slope_atan u : slope atan u ((1 + u ** 2) ** (-1)).
Proof. rewrite power_minus_1, power_2. apply is_derive_atan. Qed.

Lemma slope_arcsin u : Rabs u < 1 -> slope arcsin u ((1 + -1 * u ** 2) ** (-1/2)).
Proof.
  intros H. assert (B : -1 < u < 1) by (apply Rabs_def2 in H; lra).
  apply (slope_near asin).
  - apply (locally_interval _ u (-1) 1); try apply B. simpl. intros x ? ?.
    symmetry. apply if_true, Rabs_le. lra.
  - apply is_derive_Reals, (derive_pt_eq_1 _ _ _ (derivable_pt_asin u B)).
    rewrite derive_pt_asin, power_2, <- power_half, !power_positive by (unfold Rsqr; nra).
    unfold Rdiv at 1. rewrite Rmult_1_l, <- exp_Ropp. f_equal.
    replace (1 + -1 * (u * u)) with (1 - u²) by (unfold Rsqr; ring). lra.
Qed.

Lemma slope_abs u : u <> 0 -> slope Rabs u (u * Rabs u ** (-1)).
Proof.
  intros H. eapply slope_equal; [exact (is_derive_Rabs _ u 1 (slope_identity u) H)|].
  rewrite power_minus_1. destruct (Rlt_dec 0 u).
  - rewrite sign_eq_1, Rabs_right by lra. now field.
  - rewrite sign_eq_m1, Rabs_left by lra. now field.
Qed.

Lemma slope_integer_power k u :
  0 <= IZR k \/ u <> 0 -> slope (fun x => x ** IZR k) u (IZR k * u ** (IZR k + -1 * 1)).
Proof.
  intros H. eapply slope_near; [apply filter_forall; intros; symmetry; apply power_IZR|].
  replace (IZR k + -1 * 1) with (IZR (k - 1)) by (rewrite minus_IZR; ring). rewrite power_IZR.
  assert (P : forall p, slope (fun x => x ^ Pos.to_nat p) u
                              (IZR (Zpos p) * powerRZ u (Zpos p - 1))).
  { intros. eapply slope_equal; [apply is_derive_pow, slope_identity|].
    rewrite INR_IZR_INZ, pow_powerRZ, Rmult_1_r. do 2 f_equal; lia. }
  destruct k as [|p|p]; [rewrite Rmult_0_l; exact (slope_constant 1 u) | exact (P p) |].
  destruct H as [H%le_IZR|H]; [lia|].
  eapply slope_equal; [exact (is_derive_inv _ _ _ (P p) (pow_nonzero _ _ H))|].
  unfold Z.sub. rewrite !powerRZ_add, <- Pos2Z.opp_pos, opp_IZR by easy. simpl.
  field. auto using pow_nonzero.
Qed.

Lemma positive_nearby {T} {F : (T -> Prop) -> Prop} f u :
  filterlim f F (locally u) -> 0 < u -> F (fun x => 0 < f x).
Proof. intros H P. apply (H (fun y => 0 < y)). now apply open_gt. Qed.

Lemma slope_continuous {h u m} : slope h u m -> continuous h u.
Proof. intros H. apply (ex_derive_continuous h). now exists m. Qed.

Lemma slope_power f g a l m : 0 < f a -> slope f a l -> slope g a m ->
  slope (fun x => f x ** g x) a (g a * f a ** (g a + -1 * 1) * l + f a ** g a * ln (f a) * m).
Proof.
  intros P Hf Hg. apply (slope_near (fun x => exp (g x * ln (f x)))).
  - generalize (positive_nearby f _ (slope_continuous Hf) P). apply filter_imp.
    intros. now rewrite power_positive.
  - eapply slope_equal.
    + eapply (slope_chain exp); [apply slope_exp|]. eapply slope_mul; [exact Hg|].
      eapply (slope_chain ln); [now apply slope_ln | exact Hf].
    + cbv beta. rewrite !power_positive, (Rmult_plus_distr_r (g a)), exp_plus, Rmult_1_r by easy.
      ring.
Qed.

Lemma slope_given f a : has_derivative f a -> slope f a (derivative f a).
Proof. apply the_spec. Qed.

Lemma derivative_found f a l m :
  slope f a l -> l = m -> has_derivative f a /\ derivative f a = m.
Proof.
  intros H <-. assert (E : has_derivative f a) by now exists l.
  split; [easy|]. apply slope_given in E. apply is_derive_unique in E, H. congruence.
Qed.

(** Conditions are the core's own, so they are found as they are written. *)
Ltac condition := cbv beta; match goal with H : ?P |- ?P => exact H end.

Ltac conditions :=
  let H := fresh in intro H; repeat match goal with H : _ /\ _ |- _ => destruct H end.

Ltac elementary_slope :=
  lazymatch goal with
  | |- slope exp _ _ => apply slope_exp
  | |- slope ln _ _ => apply slope_ln; condition
  | |- slope sin _ _ => apply slope_sin
  | |- slope cos _ _ => apply slope_cos
  | |- slope atan _ _ => apply slope_atan
  | |- slope arcsin _ _ => apply slope_arcsin; condition
  | |- slope Rabs _ _ => apply slope_abs; condition
  | |- slope (fun x => x ** IZR ?k) _ _ =>
      apply (slope_integer_power k); first [right; condition | left; now apply IZR_le]
  end.

Ltac differentiate :=
  lazymatch goal with |- slope ?whole ?a _ =>
    let chain h f := eapply (slope_chain h f); [elementary_slope | differentiate] in
    match whole with
    | fun _ => ?c => apply (slope_constant c)
    | fun x => x => apply slope_identity
    | _ => apply (slope_given whole a); condition
    | fun x => @?f x + @?g x => eapply (slope_add f g); differentiate
    | fun x => @?f x * @?g x => eapply (slope_mul f g); differentiate
    | fun x => @?f x ** IZR ?k => chain (fun u => u ** IZR k) f
    | fun x => @?f x ** @?g x => eapply (slope_power f g); [condition | differentiate ..]
    | fun x => ?h (@?f x) => chain h f
    end
  end.

(** The core lowers an exponent that is a number by computing. *)
Ltac lower_exponents :=
  repeat match goal with
  | |- context [IZR ?k + -1 * 1] =>
      let j := eval compute in (k - 1)%Z in replace (IZR k + -1 * 1) with (IZR j) by lra
  | |- context [IZR ?p / IZR ?q + -1 * 1] =>
      let j := eval compute in (p - q)%Z in
      replace (IZR p / IZR q + -1 * 1) with (IZR j / IZR q) by lra
  end.

Ltac chain_rule :=
  conditions; eapply derivative_found; [differentiate | cbv beta; lower_exponents; ring].

(** ** Limits: at a point, at infinity, and along the integers *)

Lemma continuous_root c u : 0 <= c -> continuous (fun x => x ** c) u.
Proof.
  intros C. destruct (classic (integer c)) as [[k ->]|N].
  { eapply slope_continuous, slope_integer_power. now left. }
  assert (P : 0 < c) by (destruct C as [| <-]; [easy | destruct N; apply integer_number]).
  destruct (Rtotal_order u 0) as [U|[->|U]].
  - apply (slope_continuous (m := 0)), (slope_near (fun _ => 0)), slope_constant.
    generalize (open_lt 0 u U). apply filter_imp. intros. rewrite power_off_domain; auto; lra.
  - apply filterlim_locally. intros e. exists (mkposreal _ (exp_pos (ln e / c))).
    intros x B. change (Rabs (x - 0) < exp (ln e / c)) in B.
    change (Rabs (x ** c - 0 ** c) < e). rewrite power_of_0, Rminus_0_r in * by lra.
    destruct (Rlt_dec 0 x) as [X|X].
    + rewrite power_positive, Rabs_pos_eq, <- (exp_ln e) by auto using cond_pos, Rlt_le, exp_pos.
      rewrite Rabs_pos_eq in B by lra. apply (ln_increasing _ _ X) in B. rewrite ln_exp in B.
      apply exp_increasing. rewrite Rmult_comm. now apply Rlt_div_r.
    + rewrite power_off_domain, Rabs_R0 by (auto; lra). apply cond_pos.
  - eapply slope_continuous, (slope_power (fun x => x) (fun _ => c));
      [easy | apply slope_identity | apply slope_constant].
Qed.

Definition tends (F : (R -> Prop) -> Prop) (f : R -> R) (l : R) : Prop := filterlim f F (locally l).

Section Passing.
  Context (F : (R -> Prop) -> Prop) {filter : Filter F}.

  Lemma tends_constant c : tends F (fun _ => c) c.
  Proof. apply filterlim_const. Qed.

  Lemma tends_add f g u v : tends F f u -> tends F g v -> tends F (fun x => f x + g x) (u + v).
  Proof. intros U V. exact (filterlim_comp_2 f g Rplus U V (filterlim_plus u v)). Qed.

  Lemma tends_mul f g u v : tends F f u -> tends F g v -> tends F (fun x => f x * g x) (u * v).
  Proof. intros U V. exact (filterlim_comp_2 f g Rmult U V (filterlim_mult u v)). Qed.

  Lemma tends_through (h : R -> R) f u :
    continuous h u -> tends F f u -> tends F (fun x => h (f x)) (h u).
  Proof. intros H U. exact (filterlim_comp _ _ _ f h _ _ _ U H). Qed.

  Lemma tends_power f g u v :
    0 < u -> tends F f u -> tends F g v -> tends F (fun x => f x ** g x) (u ** v).
  Proof.
    intros P U V. apply (filterlim_ext_loc (fun x => exp (g x * ln (f x)))).
    - generalize (positive_nearby f u U P). apply filter_imp. intros. now rewrite power_positive.
    - rewrite power_positive by easy. apply (tends_through exp); [apply continuous_exp|].
      apply tends_mul, (tends_through ln); auto using continuous_ln.
  Qed.
End Passing.

Definition near (a : R) := Rbar_locally' a.
Definition far := Rbar_locally' p_infty.
Definition far_integers := filtermap INR Hierarchy.eventually.

Local Instance near_filter a : ProperFilter (near a) := Rbar_locally'_filter a.
Local Instance far_filter : ProperFilter far := Rbar_locally'_filter p_infty.
Local Instance far_integers_filter : ProperFilter far_integers.
Proof. apply filtermap_proper_filter, eventually_filter. Qed.

Lemma tends_identity a : tends (near a) (fun x => x) a.
Proof. exact (is_lim_id a). Qed.

(** Each of the three kinds of limit unfolds to this form. *)
Lemma tends_given F f : (exists l, tends F f l) -> tends F f (the (tends F f)).
Proof. apply the_spec. Qed.

Lemma limit_found F f l : ProperFilter F ->
  tends F f l -> (exists l, tends F f l) /\ the (tends F f) = l.
Proof.
  intros P H. assert (E : exists l, tends F f l) by now exists l.
  split; [easy|]. exact (filterlim_locally_unique f _ _ (tends_given F f E) H).
Qed.

Ltac continuous_there :=
  match goal with
  | |- continuous Rabs ?u => exact (continuous_Rabs u)
  | |- continuous (fun x => x ** ?c) ?u => refine (continuous_root c u _); lra
  | |- continuous ?h ?u => eapply (@slope_continuous h u); elementary_slope
  end.

Ltac pass F proper :=
  let filter := constr:(@filter_filter _ F proper) in
  let through h f u :=
    refine (tends_through F h f u _ _); [continuous_there | pass F proper] in
  lazymatch goal with |- tends _ ?whole ?l =>
    match constr:((whole, l)) with
    | (fun _ => ?c, _) => exact (@tends_constant F filter c)
    | (?f, limit ?f ?a) => apply (tends_given F f); change (has_limit f a); condition
    | (?f, tail_limit ?f) => apply (tends_given F f); change (has_tail_limit f); condition
    | (?f, sequence_limit ?f) => apply (tends_given F f); change (has_sequence_limit f); condition
    | (fun x => x, _) => exact (tends_identity l)
    | (fun x => @?f x + @?g x, ?u + ?v) => refine (@tends_add F filter f g u v _ _); pass F proper
    | (fun x => @?f x * @?g x, ?u * ?v) => refine (@tends_mul F filter f g u v _ _); pass F proper
    | (fun x => @?f x ** @?g x, ?u ** ?v) =>
        refine (@tends_power F filter f g u v _ _ _); [condition | pass F proper ..]
    | (fun x => @?f x ** ?c, ?u ** _) => through (fun y => y ** c) f u
    | (fun x => ?h (@?f x), ?h ?u) => through h f u
    end
  end.

Ltac pass_to_limit :=
  let along F proper f l := refine (limit_found F f l proper _); pass F proper in
  conditions;
  lazymatch goal with
  | |- _ /\ limit ?f ?a = ?l => along (near a) (near_filter a) f l
  | |- _ /\ tail_limit ?f = ?l => along far far_filter f l
  | |- _ /\ sequence_limit ?f = ?l => along far_integers far_integers_filter f l
  end.
