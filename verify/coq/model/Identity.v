(** * The rule [identity]: terms with the same normal form are equal *)

From Coq Require Import QArith Qreals List Lra Lia.
From Eigenproof Require Export Basics.
From Eigenproof Require Import Term PowerLaws Combination Knowledge Waves Products NormalForm.
Import ListNotations.

(** ** Whether a normal form is zero *)

Definition denominator K (p : combination) :=
  find (fun '(t, q) => is_base t &&& qpositive (- q) &&& nonzero K t)
       (flat_map (fun '(m, _) => factors m) p).

Fixpoint cleared rounds K p :=
  match rounds, denominator K p with
  | S rounds, Some (t, _) => cleared rounds K (multiply K p (atom t))
  | _, _ => p
  end.

(** The least n for which each angle's constant part is a multiple of pi / n. *)
Definition order (p : combination) :=
  fold_right (fun '(m, q) n => if same m pi then Z.lcm n (Zpos (Qden q)) else n) 1%Z
             (flat_map (fun '(m, _) => angle m) p).

(** A sum of roots of unity is zero just if it cancels formally once it is multiplied by
    sin (pi / l) for each odd prime l that divides their order. Other divisors do no harm. *)
Definition without_roots_of_unity K p :=
  let n := order p in
  fold_right (fun k p =>
      let l := (Pos.of_succ_nat k)~1%positive in
      if (n mod Zpos l =? 0)%Z then multiply K p (cosine K [] (turned (-1 # 2) [(pi, 1 # l)]))
      else p)
    p (seq 0 (Z.to_nat (Z.min n 360 / 2))).

(** Clearing cannot cope with the denominator 0, but then the conditions are absurd. *)
Definition is_zero K p :=
  match without_roots_of_unity K (cleared (fuel K) K p) with [] => true | _ => nonzero K Leaf end.

Section Zero.
Context K E {V : valid K E}.

Lemma cleared_sound rounds : forall p, total E (cleared rounds K p) = 0 -> total E p = 0.
Proof.
  induction rounds as [|rounds IH]; trivial. intros p. cbn [cleared].
  destruct (denominator K p) as [[t q]|] eqn:D; trivial.
  apply find_some in D as [_ [_ N%(nonzero_sound K E)]%andb_prop].
  intros H%IH. rewrite total_multiply, total_atom in H by trivial. nra.
Qed.

Lemma without_roots_of_unity_sound p : total E (without_roots_of_unity K p) = 0 -> total E p = 0.
Proof.
  unfold without_roots_of_unity. induction (seq _ _) as [|k ks IH]; trivial.
  cbn [fold_right]. destruct (_ =? _)%Z; trivial.
  rewrite total_multiply, total_cosine, cos_turned_back, total_cons, value_pi by trivial.
  intros [H|H]%Rmult_integral; auto. contradict H.
  rewrite multiplied_nil, total_nil, Rmult_1_l, Rplus_0_r.
  set (q := 1 # _). assert (Q2R 0 < Q2R q < Q2R 1) as B by (split; now apply Qlt_Rlt).
  rewrite !Q2R_whole in B. generalize PI_RGT_0. intros. apply Rgt_not_eq, sin_gt_0; nra.
Qed.

Lemma is_zero_sound p : is_zero K p = true -> total E p = 0.
Proof.
  unfold is_zero. destruct without_roots_of_unity eqn:W.
  2: now intros H%(nonzero_sound K E).
  intros _. apply (cleared_sound (fuel K)), without_roots_of_unity_sound. now rewrite W.
Qed.
End Zero.

(** ** What the conditions say *)

Definition difference K a b := add (expand (fuel K) K a) (scale (-1) (expand (fuel K) K b)).

Definition with_facts K not_zero not_negative :=
  Build_knowledge (fuel K) (symbols K) (indices K)
    (flat_map divisors not_zero ++ nonzeros K) (not_negative ++ nonnegatives K).

Fixpoint learn K conditions :=
  let gap a b := [sum_term (difference K a b)] in
  match conditions with
  | Node And a b => learn (learn K a) b
  | Node Not (Node Equal a b) _ => with_facts K (gap a b) []
  | Node Less a b => let t := gap b a in with_facts K t t
  | Node AtMost a b => with_facts K [] (gap b a)
  | _ => K
  end.

Lemma total_difference K E {V : valid K E} a b :
  total E (difference K a b) = value E a - value E b.
Proof. unfold difference. autorewrite with totals. rewrite !total_expand by trivial. ring. Qed.

Lemma valid_with_facts K E not_zero not_negative :
  (forall xs t, In t not_zero -> value (within E xs) t <> 0) ->
  (forall xs t, In t not_negative -> 0 <= value (within E xs) t) ->
  forall xs, valid K (within E xs) -> valid (with_facts K not_zero not_negative) (within E xs).
Proof.
  intros Z N xs V. split; try apply V; intros t ys [I|I]%in_app_or; try now apply V.
  - apply in_flat_map in I as [s [S I]]. apply (divisors_sound _ _ _ I), (Z ys _ S).
  - apply (N ys _ I).
Qed.

Lemma valid_learn E conditions : forall K,
  (forall xs, truth (meaning (within E xs) conditions)) -> (forall xs, valid K (within E xs)) ->
  forall xs, valid (learn K conditions) (within E xs).
Proof.
  induction conditions as [|l a A b B]; trivial. intros K H V.
  destruct l; trivial; [| |apply B, A; trivial; apply H|destruct a as [|[]]; trivial];
    intros xs; apply valid_with_facts; trivial; try easy; intros ys t [<-|[]];
    rewrite value_sum_term, total_difference by trivial; specialize (H ys); simpl in H; lra.
Qed.

(** ** The rule *)

Definition agree K claim :=
  match claim with
  | Node Equal a b => is_zero K (difference K a b)
  | Node Implies a b => same (normal (fuel K) K a) (normal (fuel K) K b)
  | _ => false
  end.

Lemma agree_sound K E claim : valid K E -> agree K claim = true -> truth (meaning E claim).
Proof.
  intros V. destruct claim as [|[] a b]; try easy; cbn [agree meaning truth formula].
  - intros H%(is_zero_sound K E). rewrite total_difference in H by trivial. lra.
  - intros H%same_eq. now rewrite <- (meaning_normal (fuel K) K E a), H, meaning_normal.
Qed.

Definition ignorance s := Build_knowledge (Pos.to_nat 5000) s [] [] [].

Definition conditions_of t := match t with Node Implies a _ => a | _ => leaf Truth end.
Definition claim_of t := match t with Node Implies _ b => b | _ => t end.

(** A condition can change the normal form of an earlier one, so a second try reads them twice. *)
Definition check s t :=
  let K := learn (ignorance s) (conditions_of t) in
  agree K (claim_of t) ||| agree (learn K (conditions_of t)) (claim_of t).

Theorem check_sound s fs ps t :
  let holds xs t := truth (meaning (Build_environment fs ps xs) t) in
  guarded s fs -> check s t = true ->
  (forall xs, holds xs (conditions_of t)) -> holds [] (claim_of t).
Proof.
  intros holds G A H. set (E := Build_environment fs ps []).
  assert (V : forall xs, valid (ignorance s) (within E xs)).
  { split; try easy. now intros []. }
  apply Bool.orb_prop in A as [A|A]; revert A; apply (agree_sound _ (within E []));
    repeat apply valid_learn; trivial.
Qed.

(** The goal is what [t] means in the tables [fs] and [ps]. Both that and the computation are left
    to the kernel, at [Qed] or [abstract], so that they are done only once. *)
Tactic Notation "by_normal_form"
    uconstr(sorts) uconstr(fs) uconstr(ps) uconstr(guards) constr(t) :=
  let s := constr:(sorts : signature) in
  let sound := constr:(check_sound s fs ps t guards) in
  let H := fresh in
  intros H; cut (check s t = true);
  [let C := fresh in intros C; exact_no_check (sound C (fun _ => H))
  | vm_cast_no_check (eq_refl true)].
