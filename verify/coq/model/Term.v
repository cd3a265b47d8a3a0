(** * Terms and formulas as data, so that a normal form can be computed inside Coq

    [meaning] of a term computes to the very text that syntax.py prints for it. *)

From Coq Require Import QArith List FunctionalExtensionality PropExtensionality Lia.
From Eigenproof Require Import Basics.
Import ListNotations.

Inductive binder :=
| Sum | Product | AllIntegers | SequenceLimit | HasSequenceLimit
| All | Limit | HasLimit | TailLimit | HasTailLimit
| Derivative | HasDerivative | Integral | HasIntegral.

Inductive label :=
| Number (q : Q) | Bound (index : nat) | Symbol (index : nat) | Claim (index : nat)
| Bind (b : binder) | Argument
| Pi | Add | Mul | Pow | Exp | Log | Sin | Cos | Atan | Asin | Abs | Floor | If
| Equal | Less | AtMost | And | Or | Not | Implies | Truth | Falsity
| Plus (q : Q) | Times (q : Q) | Wave. (* these three occur only in normal forms *)

Inductive term := Leaf | Node (l : label) (a b : term).

Definition leaf l := Node l Leaf Leaf.
Definition numeral n d := leaf (Number (n # d)).

(** ** Meaning *)

(** A term denotes a number, a proposition or a list of arguments; the other fields are idle. *)
Record denotation := { real : R; truth : Prop; reals : list R }.
Definition number x := {| real := x; truth := False; reals := [] |}.
Definition formula P := {| real := 0; truth := P; reals := [] |}.

Definition entry (xs : list R) n := nth n xs 0.

(** A variable is a function that ignores its arguments. *)
Record environment := { functions : list (list R -> R); claims : list Prop; bound : list R }.
Definition within E xs := {| functions := functions E; claims := claims E; bound := xs |}.
Definition push x E := within E (x :: bound E).
Definition function E n := nth n (functions E) (fun _ => 0).

Definition bind b (body : R -> denotation) xs :=
  let f x := real (body x) in
  match b with
  | Sum => number (sum f (entry xs 0) (entry xs 1))
  | Product => number (product f (entry xs 0) (entry xs 1))
  | AllIntegers => formula (forall x, integer x -> truth (body x))
  | SequenceLimit => number (sequence_limit f)
  | HasSequenceLimit => formula (has_sequence_limit f)
  | All => formula (forall x, truth (body x))
  | Limit => number (limit f (entry xs 0))
  | HasLimit => formula (has_limit f (entry xs 0))
  | TailLimit => number (tail_limit f)
  | HasTailLimit => formula (has_tail_limit f)
  | Derivative => number (derivative f (entry xs 0))
  | HasDerivative => formula (has_derivative f (entry xs 0))
  | Integral => number (integral f (entry xs 0) (entry xs 1))
  | HasIntegral => formula (has_integral f (entry xs 0) (entry xs 1))
  end.

Fixpoint meaning E t {struct t} : denotation :=
  match t with
  | Leaf => number 0
  | Node l a b =>
    match l with
    | Number (n # 1) => number (IZR n)
    | Number (n # d) => number (IZR n / IZR (Zpos d))
    | Bound n => number (entry (bound E) n)
    | Symbol n => number (function E n (reals (meaning E a)))
    | Claim n => formula (nth n (claims E) False)
    | Bind k => bind k (fun x => meaning (push x E) a) (reals (meaning E b))
    | Argument => Build_denotation 0 False (real (meaning E a) :: reals (meaning E b))
    | Pi => number PI
    | Add => number (real (meaning E a) + real (meaning E b))
    | Mul => number (real (meaning E a) * real (meaning E b))
    | Pow => number (real (meaning E a) ** real (meaning E b))
    | Exp => number (exp (real (meaning E a)))
    | Log => number (ln (real (meaning E a)))
    | Sin => number (sin (real (meaning E a)))
    | Cos => number (cos (real (meaning E a)))
    | Atan => number (atan (real (meaning E a)))
    | Asin => number (arcsin (real (meaning E a)))
    | Abs => number (Rabs (real (meaning E a)))
    | Floor => number (floor (real (meaning E a)))
    | If => let cases := reals (meaning E b) in
            number (if_then_else (truth (meaning E a)) (entry cases 0) (entry cases 1))
    | Equal => formula (real (meaning E a) = real (meaning E b))
    | Less => formula (real (meaning E a) < real (meaning E b))
    | AtMost => formula (real (meaning E a) <= real (meaning E b))
    | And => formula (truth (meaning E a) /\ truth (meaning E b))
    | Or => formula (truth (meaning E a) \/ truth (meaning E b))
    | Not => formula (~ truth (meaning E a))
    | Implies => formula (truth (meaning E a) -> truth (meaning E b))
    | Truth => formula True
    | Falsity => formula False
    | Plus q => number (Q2R q * real (meaning E a) + real (meaning E b))
    | Times q => number (real (meaning E a) ** Q2R q * real (meaning E b))
    | Wave => number (real (meaning E a) * cos (real (meaning E b)))
    end
  end.

Notation value E t := (real (meaning E t)).

Lemma meaning_number E q a b : meaning E (Node (Number q) a b) = number (Q2R q).
Proof. destruct q as [n []]; trivial. unfold Q2R. simpl. f_equal. field. Qed.

Definition is_number t :=
  match t with
  | Node (Claim _ | Argument | Equal | Less | AtMost | And | Or | Not | Implies | Truth | Falsity
         | Bind (AllIntegers | HasSequenceLimit | All | HasLimit | HasTailLimit | HasDerivative
                | HasIntegral)) _ _ => false
  | _ => true
  end.

Lemma is_number_sound E t : is_number t = true -> meaning E t = number (value E t).
Proof. destruct t as [|[[n []]| | | |[]| | | | | | | | | | | | | | | | | | | | | | | | | |]]; easy.
Qed.

Definition over_integers b :=
  match b with
  | Sum | Product | AllIntegers | SequenceLimit | HasSequenceLimit => true
  | _ => false
  end.

Lemma bind_ext b f g xs :
  (forall x, (over_integers b = true -> integer x) -> f x = g x) -> bind b f xs = bind b g xs.
Proof.
  intros H. destruct (over_integers b) eqn:B.
  2: { f_equal. extensionality x. now apply H. }
  assert (S : (fun n => real (f (INR n))) = (fun n => real (g (INR n)))).
  { extensionality n. rewrite H, INR_IZR_INZ; trivial. rewrite INR_IZR_INZ. now eexists. }
  destruct b; try easy; unfold bind, sequence_limit, has_sequence_limit; rewrite ?S; f_equal.
  - apply sum_ext. intros. now rewrite H.
  - apply product_ext. intros. now rewrite H.
  - apply propositional_extensionality. split; intros A x I; [rewrite <- H | rewrite H]; auto.
Qed.

(** ** An order on terms

    Soundness needs only that terms which compare as equal are equal. *)

Local Notation "c 'or' 'else' d" := (match c with Eq => d | Lt => Lt | Gt => Gt end)
  (at level 60, right associativity, only parsing).

Definition rank l : positive :=
  match l with
  | Number _ => 1 | Bound _ => 2 | Symbol _ => 3 | Claim _ => 4 | Argument => 5 | Pi => 6
  | Add => 7 | Mul => 8 | Pow => 9 | Exp => 10 | Log => 11 | Sin => 12 | Cos => 13 | Atan => 14
  | Asin => 15 | Abs => 16 | Floor => 17 | If => 18 | Equal => 19 | Less => 20 | AtMost => 21
  | And => 22 | Or => 23 | Not => 24 | Implies => 25 | Truth => 26 | Falsity => 27
  | Plus _ => 28 | Times _ => 29 | Wave => 30
  | Bind Sum => 31 | Bind Product => 32 | Bind AllIntegers => 33 | Bind SequenceLimit => 34
  | Bind HasSequenceLimit => 35 | Bind All => 36 | Bind Limit => 37 | Bind HasLimit => 38
  | Bind TailLimit => 39 | Bind HasTailLimit => 40 | Bind Derivative => 41
  | Bind HasDerivative => 42 | Bind Integral => 43 | Bind HasIntegral => 44
  end.

Definition compare_labels k l :=
  match k, l with
  | Number p, Number q | Plus p, Plus q | Times p, Times q =>
    Z.compare (Qnum p) (Qnum q) or else Pos.compare (Qden p) (Qden q)
  | Bound m, Bound n | Symbol m, Symbol n | Claim m, Claim n => Nat.compare m n
  | _, _ => Pos.compare (rank k) (rank l)
  end.

Fixpoint compare s t :=
  match s, t with
  | Leaf, Leaf => Eq
  | Leaf, _ => Lt
  | _, Leaf => Gt
  | Node k a b, Node l c d => compare_labels k l or else compare a c or else compare b d
  end.

Definition same s t := match compare s t with Eq => true | _ => false end.

Lemma compare_labels_eq k l : compare_labels k l = Eq -> k = l.
Proof.
  destruct k, l; try discriminate; trivial;
    repeat match goal with b : binder |- _ => destruct b | q : Q |- _ => destruct q end;
    try discriminate; trivial; simpl; try (now intros ->%Nat.compare_eq);
    destruct (Z.compare _ _) eqn:N; try discriminate; apply Z.compare_eq in N;
    intros ->%Pos.compare_eq; now subst.
Qed.

Lemma compare_eq s : forall t, compare s t = Eq -> s = t.
Proof.
  induction s as [|k a A b B]; intros [|l c d]; try easy. simpl.
  destruct (compare_labels k l) eqn:L; try easy. destruct (compare a c) eqn:C; try easy.
  intros. f_equal; auto using compare_labels_eq.
Qed.

Lemma same_eq s t : same s t = true -> s = t.
Proof. unfold same. destruct (compare s t) eqn:C; try easy. auto using compare_eq. Qed.

(** ** Taking a term out of a binder *)

Definition deeper l depth := match l with Bind _ => S depth | _ => depth end.

Fixpoint mentions n t :=
  match t with
  | Leaf => false
  | Node (Bound m) _ _ => Nat.eqb m n
  | Node l a b => if mentions (deeper l n) a then true else mentions n b
  end.

Fixpoint lower n t :=
  match t with
  | Leaf => Leaf
  | Node (Bound m) _ _ => leaf (Bound (if Nat.ltb m n then m else pred m))
  | Node l a b => Node l (lower (deeper l n) a) (lower n b)
  end.

Lemma entry_lower inner x outer m : m <> length inner ->
  entry (inner ++ outer) (if Nat.ltb m (length inner) then m else pred m) =
  entry (inner ++ x :: outer) m.
Proof.
  intros. unfold entry. destruct (Nat.ltb_spec m (length inner)).
  - now rewrite !app_nth1.
  - rewrite !app_nth2 by lia.
    now replace (m - length inner)%nat with (S (pred m - length inner)) by lia.
Qed.

Lemma lower_within E x outer t : forall inner, mentions (length inner) t = false ->
  meaning (within E (inner ++ outer)) (lower (length inner) t) =
  meaning (within E (inner ++ x :: outer)) t.
Proof.
  induction t as [|l a A b B]; trivial. intros inner H.
  destruct l; simpl in H; try apply Bool.orb_false_elim in H as [Ha Hb];
    cbn [lower deeper meaning leaf]; rewrite ?B by trivial; try now rewrite ?A.
  - f_equal. now apply entry_lower, Nat.eqb_neq.
  - apply bind_ext. intros y _. now apply (A (y :: inner)).
Qed.

Lemma lower_sound E x t : mentions 0 t = false -> meaning E (lower 0 t) = meaning (push x E) t.
Proof. destruct E as [f c xs]. apply (lower_within (Build_environment f c xs) x xs t []). Qed.
