(** * What the normal form knows: which terms are integers, are not zero, or are not negative *)

From Coq Require Import QArith Qreals List Lra.
From Eigenproof Require Import Basics Term PowerLaws Combination.
Import ListNotations.

(** For each symbol that has integer values, which of its arguments have to be integers. *)
Definition signature := list (option (list bool)).

Record knowledge := {
  fuel : nat; (* a bound on every recursion *)
  symbols : signature;
  indices : list bool; (* which bound variables are integers *)
  nonzeros : list term;
  nonnegatives : list term }.

Definition integers (which : list bool) xs :=
  forall n, nth n which false = true -> integer (entry xs n).

Fixpoint guarded (s : signature) (fs : list (list R -> R)) : Prop :=
  match s with
  | [] => True
  | None :: s => guarded s (tl fs)
  | Some which :: s =>
    (forall xs, integers which xs -> integer (hd (fun _ => 0) fs xs)) /\ guarded s (tl fs)
  end.

(** Facts hold whatever the bound variables are, so that they can be used under binders. *)
Class valid K E := {
  symbols_valid : guarded (symbols K) (functions E);
  indices_valid : integers (indices K) (bound E);
  nonzeros_valid : forall t xs, In t (nonzeros K) -> value (within E xs) t <> 0;
  nonnegatives_valid : forall t xs, In t (nonnegatives K) -> 0 <= value (within E xs) t }.

Definition under b K :=
  Build_knowledge (fuel K) (symbols K) (b :: indices K) (nonzeros K) (nonnegatives K).

Lemma valid_under K E b x : valid K E -> (b = true -> integer x) -> valid (under b K) (push x E).
Proof. intros [S I Z N] H. split; trivial. intros [|n]; [apply H | apply I]. Qed.

Lemma guarded_nth s : forall fs n which xs, guarded s fs -> nth n s None = Some which ->
  integers which xs -> integer (nth n fs (fun _ => 0) xs).
Proof.
  induction s as [|o s IH]; intros fs [|n] which xs G N I; try easy; simpl in N.
  - subst o. destruct fs; exact (proj1 G xs I).
  - destruct fs; [apply integer_number|]. apply (IH fs n which); trivial. destruct o; apply G.
Qed.

(** ** Integers *)

Fixpoint whole K t {struct t} :=
  match t with
  | Leaf => true
  | Node l a b =>
    match l with
    | Number q => qwhole q
    | Bound n => nth n (indices K) false
    | Symbol n => match nth n (symbols K) None with Some which => wholes K which a | _ => false end
    | Floor => true
    | Abs => whole K a
    | If => wholes K [true; true] b
    | Bind (Sum | Product) => whole (under true K) a
    | Plus q => qwhole q &&& whole K a &&& whole K b
    | Times q => qwhole q &&& qpositive q &&& whole K a &&& whole K b
    | _ => false
    end
  end
with wholes K (which : list bool) t {struct t} :=
  match which, t with
  | [], _ => true
  | needed :: which, Node Argument a b => (negb needed ||| whole K a) &&& wholes K which b
  | _, _ => false
  end.

Lemma integer_natural_power x q :
  qwhole q = true -> qpositive q = true -> integer x -> integer (x ** Q2R q).
Proof. intros ->%qwhole_eq. destruct q as [[]]; try easy. intros _. apply integer_power. Qed.

Lemma whole_and_wholes t : forall K E, valid K E ->
  (whole K t = true -> integer (value E t)) /\
  (forall which, wholes K which t = true -> integers which (reals (meaning E t))).
Proof.
  induction t as [|l a A b B]; intros K E V.
  { split; [intros; apply integer_number | now intros [] H []]. }
  destruct (A K E V) as [A1 A2], (B K E V) as [B1 B2]. split.
  - destruct l; try discriminate; rewrite ?meaning_number; simpl; intros H; tests;
      auto using qwhole_sound, integer_floor, integer_abs, integer_add, integer_mul,
        integer_natural_power.
    + now apply V.
    + destruct (nth index _ _) eqn:N; [|easy]. eapply guarded_nth; eauto. apply V.
    + destruct b0; try easy; [apply integer_sum | apply integer_product];
        intros j J; apply (A (under true K)); auto using valid_under.
    + apply integer_if; now apply (B2 _ H).
  - intros [|needed which] H; [now intros []|]. destruct l; try discriminate.
    simpl in H. apply andb_prop in H as [H1 H2]. intros [|n]; [|apply (B2 _ H2)].
    simpl. intros ->. now apply A1.
Qed.

Lemma whole_sound K E {V : valid K E} t : whole K t = true -> integer (value E t).
Proof. now apply whole_and_wholes. Qed.

(** ** Signs *)

Definition positive_constant t :=
  match as_constant (summands t) with Some q => qpositive q | None => false end.
Definition nonzero_constant t :=
  match as_constant (summands t) with Some q => negb (qzero q) | None => false end.

Fixpoint nonnegative K t : bool :=
  match t with Node Exp _ _ => true | Node Pow a _ => nonnegative K a | _ => positive_constant t end
  ||| existsb (same t) (nonnegatives K).

Fixpoint nonzero K t : bool :=
  match t with
  | Node Exp _ _ => true
  | Node Pow a b => nonzero K a &&& (nonnegative K a ||| whole K b)
  | _ => nonzero_constant t
  end ||| existsb (same t) (nonzeros K).

(** Whether t^p t^q = t^(p+q). *)
Definition mergeable K t p q :=
  (qwhole p &&& qwhole q ||| nonnegative K t) &&& (qpositive (p * q) ||| nonzero K t).

Section Soundness.
Context K E {V : valid K E}.

Lemma listed (P : R -> Prop) t ts :
  existsb (same t) ts = true -> (forall s xs, In s ts -> P (value (within E xs) s)) ->
  P (value E t).
Proof. intros [s [I ->%same_eq]]%existsb_exists H. destruct E as [f c xs]. now apply (H s xs). Qed.

Lemma nonnegative_sound t : nonnegative K t = true -> 0 <= value E t.
Proof.
  assert (C : forall s, positive_constant s = true -> 0 <= value E s).
  { unfold positive_constant. intros s. destruct as_constant eqn:C; [|easy].
    rewrite <- total_summands, (as_constant_sound _ _ _ C). left. now apply qpositive_sound. }
  induction t as [|l a A b _]; intros [H|H]%Bool.orb_prop;
    try (apply (listed (Rle 0) _ _ H), V); auto.
  destruct l; auto; [apply power_nonnegative; auto | left; apply exp_pos].
Qed.

Lemma nonzero_sound t : nonzero K t = true -> value E t <> 0.
Proof.
  assert (C : forall s, nonzero_constant s = true -> value E s <> 0).
  { unfold nonzero_constant. intros s. destruct as_constant as [q|] eqn:C; [|easy].
    rewrite <- total_summands, (as_constant_sound _ _ _ C).
    generalize (qzero_spec q). now destruct qzero. }
  induction t as [|l a A b _]; intros [H|H]%Bool.orb_prop;
    try (apply (listed (fun x => x <> 0) _ _ H), V); auto.
  destruct l; auto; [|apply Rgt_not_eq, exp_pos].
  simpl. apply andb_prop in H as [N%A [H%nonnegative_sound|H%(whole_sound K E)]%Bool.orb_prop];
    apply power_nonzero; [left; lra | now right].
Qed.

Lemma mergeable_sound t p q : mergeable K t p q = true ->
  value E t ** (Q2R p + Q2R q) = value E t ** Q2R p * value E t ** Q2R q.
Proof.
  unfold mergeable. intros H. apply power_merge; rewrite <- ?Q2R_mult; tests;
    auto using qwhole_sound, nonnegative_sound, qpositive_sound, nonzero_sound.
Qed.

Lemma multiplied_merge f g :
  multiplied E (merge (mergeable K) f g) = multiplied E f * multiplied E g.
Proof.
  apply fold_merge; auto using mergeable_sound, power_0. repeat split; ring.
Qed.
End Soundness.

(** A normal form that is not zero, and the factors that cannot be zero then. *)
Fixpoint divisors t :=
  t :: match t with
       | Node (Plus _) a Leaf | Node Wave a _ => divisors a
       | Node (Times q) a b => (if qzero q then [] else divisors a) ++ divisors b
       | _ => []
       end.

Lemma divisors_sound E s t : In s (divisors t) -> value E t <> 0 -> value E s <> 0.
Proof.
  induction t as [|l a A b B]; intros [<-|I] N; try easy. destruct l; try easy; simpl in N.
  - destruct b; [|easy]. apply A; trivial. contradict N. rewrite N. simpl. ring.
  - apply in_app_or in I as [I|I]; [|apply B; trivial; nra].
    generalize (qzero_spec q). destruct (qzero q); [easy|]. intros. apply A; trivial.
    contradict N. rewrite N, power_of_0 by trivial. ring.
  - apply A; trivial. nra.
Qed.
