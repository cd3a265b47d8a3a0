(** * The rule [compute]: a verified evaluator

    A value is an exact fraction where that is possible, and otherwise a ball. What a ball is,
    is left open here: Intervals.v gives real ones, and [exactly] does without. *)

From Coq Require Import Classical QArith Qreals Qround Qabs List Lra Lia Bool.
From Eigenproof Require Export Basics.
Import ListNotations.
Local Open Scope R_scope.

(** ** Formulas as data. Variables are de Bruijn indices. *)

Inductive unary := Exp | Log | Sin | Cos | Atan | Asin | Abs.
Inductive binary := Add | Mul | Pow.
Inductive relation := Equal | Less | AtMost.

Inductive term :=
| Whole (k : Z) | Ratio (p : Z) (q : positive) | Pi | Var (index : nat)
| Unary (op : unary) (a : term) | Binary (op : binary) (a b : term) | Floor (a : term)
| If (test : formula) (a b : term)
| Sum (body low high : term) | Product (body low high : term)
| OtherTerm (x : list R -> R)
with formula :=
| Yes | No | Not (p : formula) | And (p q : formula) | Or (p q : formula) | Implies (p q : formula)
| Compare (op : relation) (a b : term)
| AllIntegers (p : formula) | AllReals (p : formula)
| OtherFormula (P : list R -> Prop).

Scheme term_induction := Induction for term Sort Prop
with formula_induction := Induction for formula Sort Prop.

Definition unary_meaning op : R -> R :=
  match op with
  | Exp => exp | Log => ln | Sin => sin | Cos => cos | Atan => atan | Asin => arcsin | Abs => Rabs
  end.
Definition binary_meaning op := match op with Add => Rplus | Mul => Rmult | Pow => power end.
Definition relation_meaning op : R -> R -> Prop :=
  match op with Equal => eq | Less => Rlt | AtMost => Rle end.

Fixpoint variable (xs : list R) (i : nat) {struct i} : R :=
  match i, xs with O, x :: _ => x | S j, _ :: rest => variable rest j | _, [] => 0 end.

Fixpoint meaning (t : term) (xs : list R) : R :=
  match t with
  | Whole k => IZR k
  | Ratio p q => IZR p / IZR (Zpos q)
  | Pi => PI
  | Var i => variable xs i
  | Unary op a => unary_meaning op (meaning a xs)
  | Binary op a b => binary_meaning op (meaning a xs) (meaning b xs)
  | Floor a => floor (meaning a xs)
  | If p a b => if_then_else (holds p xs) (meaning a xs) (meaning b xs)
  | Sum t a b => sum (fun x => meaning t (x :: xs)) (meaning a xs) (meaning b xs)
  | Product t a b => product (fun x => meaning t (x :: xs)) (meaning a xs) (meaning b xs)
  | OtherTerm x => x xs
  end
with holds (f : formula) (xs : list R) : Prop :=
  match f with
  | Yes => True
  | No => False
  | Not p => ~ holds p xs
  | And p q => holds p xs /\ holds q xs
  | Or p q => holds p xs \/ holds q xs
  | Implies p q => holds p xs -> holds q xs
  | Compare op a b => relation_meaning op (meaning a xs) (meaning b xs)
  | AllIntegers p => forall x, integer x -> holds p (x :: xs)
  | AllReals p => forall x, holds p (x :: xs)
  | OtherFormula P => P xs
  end.

(** ** Exact operations *)

Lemma Q2R_whole k : Q2R (inject_Z k) = IZR k.
Proof. unfold Q2R. simpl. lra. Qed.

Lemma Q2R_reduced q : Q2R (Qred q) = Q2R q.
Proof. apply Qeq_eqR, Qred_correct. Qed.

Lemma Int_part_between k x : IZR k <= x < IZR k + 1 -> Int_part x = k.
Proof. intros. unfold Int_part. rewrite <- (tech_up x (k + 1)); rewrite ?plus_IZR; lia || lra. Qed.

Lemma Int_part_Q2R q : Int_part (Q2R q) = Qfloor q.
Proof.
  apply Int_part_between. rewrite <- plus_IZR, <- !Q2R_whole.
  auto using Qle_Rle, Qlt_Rlt, Qfloor_le, Qlt_floor.
Qed.

Definition exact_unary op (q : Q) : option Q :=
  match op, q with
  | Abs, _ => Some (Qabs q)
  | (Exp | Cos), 0 # _ => Some 1%Q
  | (Sin | Atan | Asin), 0 # _ | Log, 1 # 1 => Some 0%Q
  | _, _ => None
  end.

Lemma exact_unary_right op q r : exact_unary op q = Some r -> unary_meaning op (Q2R q) = Q2R r.
Proof.
  destruct op, q as [[|p|p] d]; try easy.
  2: destruct p, d; try easy.
  all: intros [= <-]; unfold Q2R; simpl; rewrite ?Rmult_0_l, ?Rinv_1, ?Rmult_1_l.
  all: auto using exp_0, ln_1, sin_0, cos_0, atan_0, Rabs_R0.
  1: unfold arcsin; rewrite if_true; [apply asin_0 | rewrite Rabs_R0; lra].
  all: now rewrite Rabs_mult, Rabs_inv, <- !abs_IZR.
Qed.

(** A power that would have more than 2^15 bits is left to the balls. *)
Definition exact_binary op (p q : Q) : option Q :=
  match op, q with
  | Add, _ => Some (Qred (p + q))
  | Mul, _ => Some (Qred (p * q))
  | Pow, k # 1 =>
      if (Z.log2 (Z.abs (Qnum p) * Zpos (Qden p)) * Z.abs k <=? 32768)%Z
      then Some (p ^ k)%Q else None
  | Pow, _ => None
  end.

Lemma Q2R_power p k : Q2R (p ^ k) = powerRZ (Q2R p) k.
Proof.
  destruct k as [|n|n]; try (apply RMicromega.Q2RpowerRZ; now right).
  change (Q2R (/ p ^ Zpos n) = / powerRZ (Q2R p) (Zpos n)).
  rewrite <- RMicromega.Q2RpowerRZ, RMicromega.Q2R_inv_ext by now right.
  destruct Qeq_bool eqn:E; [|easy].
  now rewrite (RMicromega.Qeq_true _ _ E), RMicromega.Q2R_0, Rinv_0.
Qed.

Lemma exact_binary_right op p q r :
  exact_binary op p q = Some r -> binary_meaning op (Q2R p) (Q2R q) = Q2R r.
Proof.
  destruct op; cbv [exact_binary binary_meaning].
  1, 2: intros E; apply (f_equal (fun o => match o with Some v => v | None => r end)) in E;
    now rewrite <- E, Q2R_reduced, ?Q2R_plus, ?Q2R_mult.
  destruct q as [k []]; try easy. destruct Z.leb; intros [= <-].
  fold (inject_Z k). now rewrite Q2R_whole, power_IZR, Q2R_power.
Qed.

(** ** Truth values, of which [None] is "not known" *)

Definition says (t : option bool) (P : Prop) : Prop :=
  match t with Some true => P | Some false => ~ P | None => True end.

Definition negation := option_map negb.
Definition both (s t : option bool) :=
  match s, t with
  | Some true, _ => t
  | Some false, _ | _, Some false => Some false
  | _, _ => None
  end.
Definition either (s t : option bool) := negation (both (negation s) (negation t)).

Definition integers (low high : Z) : list Z :=
  map (fun k => low + Z.of_nat k)%Z (seq 0 (Z.to_nat (high - low + 1))).

Lemma in_integers low high k : (low <= k <= high)%Z -> In k (integers low high).
Proof. intros. apply in_map_iff. exists (Z.to_nat (k - low)). rewrite in_seq. lia. Qed.

(** ** What the evaluator asks of balls *)

Record balls := {
  ball : Type;
  inside : ball -> R -> Prop;
  anything : ball;
  around : Q -> ball;
  around_pi : ball;
  hull : ball -> ball -> ball;
  on_one : unary -> ball -> ball;
  on_two : binary -> ball -> ball -> ball;
  raised : ball -> Q -> ball;
  above_zero : ball -> bool;
  not_below_zero : ball -> bool;
  floor_guess : ball -> Z;
  anything_right : forall x, inside anything x;
  around_right : forall q, inside (around q) (Q2R q);
  around_pi_right : inside around_pi PI;
  hull_right : forall a b x y z, inside a x -> inside b z -> x <= y <= z -> inside (hull a b) y;
  on_one_right : forall op a x, inside a x -> inside (on_one op a) (unary_meaning op x);
  on_two_right : forall op a b x y,
    inside a x -> inside b y -> inside (on_two op a b) (binary_meaning op x y);
  raised_right : forall a x q, inside a x -> inside (raised a q) (x ** Q2R q);
  above_zero_right : forall a x, inside a x -> above_zero a = true -> 0 < x;
  not_below_zero_right : forall a x, inside a x -> not_below_zero a = true -> 0 <= x;
}.

Definition exactly : balls.
Proof.
  now refine (Build_balls unit (fun _ _ => True) tt (fun _ => tt) tt (fun a _ => a) (fun _ a => a)
    (fun _ a _ => a) (fun a _ => a) (fun _ => false) (fun _ => false) (fun _ => 0%Z)
    _ _ _ _ _ _ _ _ _).
Defined.

Section Evaluation.
  Variable B : balls.

  Inductive value := Exact (q : Q) | Ball (b : ball B).

  Definition encloses v x := match v with Exact q => x = Q2R q | Ball b => inside B b x end.
  Definition as_ball v := match v with Exact q => around B q | Ball b => b end.
  Definition unknown := Ball (anything B).
  Definition whole k := Exact (inject_Z k).

  Lemma as_ball_right v x : encloses v x -> inside B (as_ball v) x.
  Proof. destruct v; [intros ->; apply around_right | easy]. Qed.

  Lemma unknown_right x : encloses unknown x.
  Proof. apply anything_right. Qed.

  Lemma whole_right k : encloses (whole k) (IZR k).
  Proof. symmetry. apply Q2R_whole. Qed.

  Hint Resolve as_ball_right unknown_right whole_right : core.

  Definition apply_one op v :=
    match match v with Exact q => exact_unary op q | _ => None end with
    | Some r => Exact r
    | None => Ball (on_one B op (as_ball v))
    end.

  Lemma apply_one_right op v x : encloses v x -> encloses (apply_one op v) (unary_meaning op x).
  Proof.
    intros H. unfold apply_one. destruct v; [destruct exact_unary eqn:E|].
    1: rewrite H; now apply exact_unary_right.
    all: apply on_one_right; auto.
  Qed.

  Definition apply_two op v w :=
    match match v, w with Exact p, Exact q => exact_binary op p q | _, _ => None end, op, w with
    | Some r, _, _ => Exact r
    | None, Pow, Exact q => Ball (raised B (as_ball v) q)
    | None, _, _ => Ball (on_two B op (as_ball v) (as_ball w))
    end.

  Lemma apply_two_right op v w x y :
    encloses v x -> encloses w y -> encloses (apply_two op v w) (binary_meaning op x y).
  Proof.
    intros V W. unfold apply_two. destruct v, w; [destruct exact_binary eqn:E|..].
    1: rewrite V, W; now apply exact_binary_right.
    all: destruct op; try (apply on_two_right; auto); rewrite W; apply raised_right; auto.
  Qed.

  Definition below (strictly : bool) v w : bool :=
    match v, w with
    | Exact p, Exact q => if strictly then negb (Qle_bool q p) else Qle_bool p q
    | _, _ => (if strictly then above_zero B else not_below_zero B)
                (as_ball (apply_two Add w (apply_two Mul (whole (-1)) v)))
    end.

  Lemma below_right strictly {v w x y} : encloses v x -> encloses w y ->
    below strictly v w = true -> if strictly then x < y else x <= y.
  Proof.
    intros V W.
    pose proof (as_ball_right _ _ (apply_two_right Add _ _ _ _ W
      (apply_two_right Mul _ _ _ _ (whole_right (-1)) V))) as G.
    destruct v, w, strictly; cbv [below binary_meaning] in *; intros E;
      try (first [apply (above_zero_right _ _ _ G) in E
                 | apply (not_below_zero_right _ _ _ G) in E]; lra); rewrite V, W.
    - apply Qlt_Rlt, Qnot_le_lt. rewrite <- Qle_bool_iff. now destruct Qle_bool.
    - now apply Qle_Rle, Qle_bool_iff.
  Qed.

  Definition compare op v w : option bool :=
    let verdict (yes no : bool) := if yes then Some true else if no then Some false else None in
    match op with
    | Equal => verdict (below false v w && below false w v) (below true v w || below true w v)
    | Less => verdict (below true v w) (below false w v)
    | AtMost => verdict (below false v w) (below true w v)
    end.

  Lemma compare_right op v w x y :
    encloses v x -> encloses w y -> says (compare op v w) (relation_meaning op x y).
  Proof.
    intros V W. generalize (below_right true V W), (below_right false V W),
      (below_right true W V), (below_right false W V).
    unfold compare.
    destruct (below true v w), (below false v w), (below true w v), (below false w v).
    all: intros; repeat match goal with H : true = true -> _ |- _ => specialize (H eq_refl) end.
    all: repeat match goal with H : false = true -> _ |- _ => clear H end.
    all: destruct op; simpl; trivial; lra.
  Qed.

  Definition floor_of v :=
    let k := match v with Exact q => Qfloor q | Ball b => floor_guess B b end in
    if below false (whole k) v && below true v (whole (k + 1)) then whole k else unknown.

  Lemma floor_of_right v x : encloses v x -> encloses (floor_of v) (floor x).
  Proof.
    intros V. unfold floor_of, floor. set (k := match v with Exact _ => _ | _ => _ end).
    destruct andb eqn:E; [|easy]. apply andb_prop in E as [L H].
    apply (below_right _ (whole_right _) V) in L. apply (below_right _ V (whole_right _)) in H.
    rewrite plus_IZR in H. now rewrite (Int_part_between k).
  Qed.

  Definition over_range op start (f : value -> value) low high :=
    match low, high with
    | Exact a, Exact b =>
        fold_right (fun k => apply_two op (f (whole k))) (whole start)
                   (integers (Qfloor a) (Qfloor b))
    | _, _ => unknown
    end.

  Lemma over_range_right op start f g v w a b :
    (forall v x, encloses v x -> encloses (f v) (g x)) -> encloses v a -> encloses w b ->
    encloses (over_range op start f v w)
             (fold_right (binary_meaning op) (IZR start) (map g (range a b))).
  Proof.
    intros F. destruct v, w; try (intros; apply unknown_right). intros -> ->.
    unfold over_range, range, integers. rewrite !Int_part_Q2R.
    induction seq; cbn [map fold_right]; auto using apply_two_right.
  Qed.

  (** Bounds on a variable: [(true, q)] is an upper one. *)
  Definition obeys (x : R) (bound : bool * Q) :=
    if fst bound then x <= Q2R (snd bound) else Q2R (snd bound) <= x.

  Definition is_variable i t := match t with Var j => (i =? j)%nat | _ => false end.
  Definition as_bound (upper : bool) v := match v with Exact q => [(upper, q)] | _ => [] end.

  Definition over_integers (bounds : list (bool * Q)) (f : value -> option bool) :=
    match find (fun b => negb (fst b)) (rev bounds), find fst (rev bounds) with
    | Some (_, a), Some (_, b) =>
        fold_right (fun k => both (f (whole k))) (Some true) (integers (Qfloor a) (Qfloor b))
    | _, _ => None
    end.

  Lemma over_integers_right bounds f (P : R -> Prop) :
    (forall x, ~ P x -> Forall (obeys x) bounds) ->
    (forall v x, encloses v x -> says (f v) (P x)) ->
    says (over_integers bounds f) (forall x, integer x -> P x).
  Proof.
    intros O F. unfold over_integers.
    destruct find as [[s a]|] eqn:L; [|easy]. destruct (find fst) as [[t b]|] eqn:H; [|easy].
    apply find_some in L as [L%in_rev S], H as [H%in_rev T]. destruct s, t; try easy.
    assert (E : forall ks, match fold_right (fun k => both (f (whole k))) (Some true) ks with
      | Some true => forall k, In k ks -> P (IZR k)
      | Some false => exists k, ~ P (IZR k)
      | None => True end).
    { induction ks as [|k ks IH]; [easy|]. cbn [fold_right]. generalize (F _ _ (whole_right k)).
      destruct (f (whole k)) as [[]|], fold_right as [[]|]; simpl; eauto. intros ? ? [<-|]; auto. }
    specialize (E (integers (Qfloor a) (Qfloor b))). destruct fold_right as [[]|]; [| |easy].
    - intros _ [k ->]. apply NNPP. intros N. apply N, E, in_integers.
      apply O in N. rewrite Forall_forall in N. rewrite <- (Qfloor_Z k).
      split; apply Qfloor_resp_le, Rle_Qle; rewrite Q2R_whole; [apply (N _ L) | apply (N _ H)].
    - destruct E as [k N]. intros A. apply N, A, integer_number.
  Qed.

  (** [bounds f truth i] are obeyed by variable [i] wherever [f] has that truth value. *)
  Fixpoint value_of (t : term) (vs : list value) : value :=
    match t with
    | Whole k => whole k
    | Ratio p q => Exact (p # q)
    | Pi => Ball (around_pi B)
    | Var i => nth i vs unknown
    | Unary op a => apply_one op (value_of a vs)
    | Binary op a b => apply_two op (value_of a vs) (value_of b vs)
    | Floor a => floor_of (value_of a vs)
    | If p a b =>
        match decide p vs with
        | Some true => value_of a vs | Some false => value_of b vs | None => unknown
        end
    | Sum t a b => over_range Add 0 (fun v => value_of t (v :: vs)) (value_of a vs) (value_of b vs)
    | Product t a b =>
        over_range Mul 1 (fun v => value_of t (v :: vs)) (value_of a vs) (value_of b vs)
    | OtherTerm _ => unknown
    end
  with decide (f : formula) (vs : list value) : option bool :=
    match f with
    | Yes => Some true
    | No => Some false
    | Not p => negation (decide p vs)
    | And p q => match decide p vs with Some false => Some false | s => both s (decide q vs) end
    | Or p q => match decide p vs with Some true => Some true | s => either s (decide q vs) end
    | Implies p q =>
        match decide p vs with Some false => Some true | s => either (negation s) (decide q vs) end
    | Compare op a b => compare op (value_of a vs) (value_of b vs)
    | AllIntegers p =>
        over_integers (bounds p false 0 (unknown :: vs)) (fun v => decide p (v :: vs))
    | AllReals _ | OtherFormula _ => None
    end
  with bounds (f : formula) (truth : bool) (i : nat) (vs : list value) : list (bool * Q) :=
    match f, truth with
    | (AllIntegers p | AllReals p), false => bounds p false (S i) (unknown :: vs)
    | Implies p _, false => bounds p true i vs
    | And p q, true => bounds p true i vs ++ bounds q true i vs
    | Compare _ a b, true =>
        (if is_variable i a then as_bound true (value_of b vs) else []) ++
        (if is_variable i b then as_bound false (value_of a vs) else [])
    | _, _ => []
    end.

  Lemma variable_right vs xs i :
    Forall2 encloses vs xs -> encloses (nth i vs unknown) (variable xs i).
  Proof. intros H. revert i. induction H; intros []; simpl nth; simpl variable; auto. Qed.

  Lemma as_bound_right i t xs upper v y :
    encloses v y -> (if upper : bool then meaning t xs <= y else y <= meaning t xs) ->
    Forall (obeys (variable xs i)) (if is_variable i t then as_bound upper v else []).
  Proof.
    intros V H. destruct t as [| | |j| | | | | | |]; try apply Forall_nil.
    simpl. destruct (Nat.eqb_spec i j) as [->|], v; try apply Forall_nil.
    rewrite V in H. constructor; [exact H | apply Forall_nil].
  Qed.

  Theorem decide_right f : forall vs xs, Forall2 encloses vs xs ->
    says (decide f vs) (holds f xs) /\
    forall truth i, says (Some truth) (holds f xs) ->
      Forall (obeys (variable xs i)) (bounds f truth i vs).
  Proof.
    induction f using formula_induction with
      (P := fun t => forall vs xs,
         Forall2 encloses vs xs -> encloses (value_of t vs) (meaning t xs));
      intros vs xs E; cbn [value_of meaning decide holds bounds];
      auto using apply_one_right, apply_two_right, floor_of_right, variable_right.
    - reflexivity.
    - apply around_pi_right.
    - destruct (IHf _ _ E) as [T _].
      destruct decide as [[]|]; [rewrite if_true | rewrite if_false |]; auto.
    - apply (over_range_right Add); auto.
    - apply (over_range_right Mul); auto.
    - easy.
    - now split; [intros []|].
    - split; [|easy]. destruct (IHf _ _ E) as [T _]. destruct decide as [[]|]; simpl in *; tauto.
    - destruct (IHf1 _ _ E) as [S L], (IHf2 _ _ E) as [T M]. split.
      + clear - S T. destruct (decide f1) as [[]|], (decide f2) as [[]|]; simpl in *; tauto.
      + intros [] i H; [|easy]. apply Forall_app. split; [apply L | apply M]; apply H.
    - destruct (IHf1 _ _ E) as [S _], (IHf2 _ _ E) as [T _]. split; [|easy].
      clear - S T. destruct (decide f1) as [[]|], (decide f2) as [[]|]; simpl in *; tauto.
    - destruct (IHf1 _ _ E) as [S L], (IHf2 _ _ E) as [T _]. split.
      + clear - S T. destruct (decide f1) as [[]|], (decide f2) as [[]|]; simpl in *; tauto.
      + intros [] i H; [easy|]. exact (L true i (not_imply_elim _ _ H)).
    - split; [auto using compare_right|]. intros [] i H; [|easy]. apply Forall_app.
      split; eapply as_bound_right; eauto; destruct op; simpl in H; lra.
    - assert (U := fun x => proj2 (IHf _ _ (Forall2_cons _ x (unknown_right x) E)) false). split.
      + apply (over_integers_right _ _ (fun x => holds f (x :: xs))).
        * intros x. exact (U x O).
        * intros. apply IHf. auto.
      + intros [] i H; [easy|]. apply not_all_ex_not in H as [x H]. apply (U x (S i)). simpl. auto.
    - split; [easy|]. intros [] i H; [easy|]. apply not_all_ex_not in H as [x H].
      exact (proj2 (IHf _ _ (Forall2_cons _ x (unknown_right x) E)) false (S i) H).
    - easy.
  Qed.

  Definition spanning (ends : Q * Q) := Ball (hull B (around B (fst ends)) (around B (snd ends))).
End Evaluation.

Definition within (ends : Q * Q) (x : R) := Q2R (fst ends) <= x <= Q2R (snd ends).

Theorem evaluation B box xs f :
  Forall2 within box xs -> decide B f (map (spanning B) box) = Some true -> holds f xs.
Proof.
  intros W E. destruct (decide_right B f (map (spanning B) box) xs) as [T _]; [|now rewrite E in T].
  clear E. induction W as [|? ? ? ? H]; constructor; [|easy].
  exact (hull_right B _ _ _ _ _ (around_right B _) (around_right B _) H).
Qed.

(** [instance] is [evaluation B box xs f]. *)
Ltac evaluate instance :=
  let H := fresh in intro H; refine (instance _ _);
  [ repeat (apply Forall2_cons; [unfold within, Q2R; simpl; lra|]); apply Forall2_nil
  | vm_compute; reflexivity ].
