(** * Exponentials, logarithms and arbitrary powers of normal forms *)

From Coq Require Import QArith Qreals List Lra.
From Eigenproof Require Import Basics Term PowerLaws Combination Knowledge Waves Products.
Import ListNotations.

Definition exponential (p : combination) : combination :=
  [(product_term (map (fun '(m, q) => (Node Exp m Leaf, q)) p), 1%Q)].

Fixpoint exponents (f : combination) : option combination :=
  match f with
  | [] => Some []
  | (Node Exp m _, q) :: rest => option_map (cons (m, q)) (exponents rest)
  | _ => None
  end.

(** x, if p is written e^x. *)
Definition logarithm (p : combination) :=
  match p with [(m, c)] => if qone c then exponents (powers m) else None | _ => None end.

(** The factors of a base to the power e, one for each monomial of e. *)
Definition spread K base : combination -> combination :=
  fold_right (fun '(m, q) => merge (mergeable K)
                               [(if same m one then base else Node Pow base m, q)]) [].

Definition minus_one := sum_term (constant (-1)).

(** A power whose base may be zero or negative. *)
Definition raise_with_care K base e :=
  let opaque := atom (Node Pow base (sum_term e)) in
  match as_constant e with
  | Some q =>
    if qpositive q &&& nonnegative K base then settle K [(base, q)] []
    else if qwhole q then integer_power_of K (atom (Node Pow base minus_one)) (- Qnum q)
    else opaque
  | None => opaque
  end.

Definition as_natural e :=
  match as_constant e with
  | Some q => if qwhole q &&& (0 <=? Qnum q)%Z then Some (Qnum q) else None
  | None => None
  end.

Definition raise K b e :=
  match as_natural e, logarithm b with
  | Some k, _ => integer_power_of K b k
  | _, Some x => exponential (multiply K x e)
  | _, _ =>
    let base := sum_term b in
    if same base minus_one &&& whole K (sum_term e) then cosine K [] (multiply K [(pi, 1%Q)] e)
    else if nonzero K base &&& (nonnegative K base ||| whole K (sum_term e))
    then settle K (spread K base e) []
    else raise_with_care K base e
  end.

Section Soundness.
Context K E {V : valid K E}.

Lemma total_exponential p : total E (exponential p) = exp (total E p).
Proof.
  unfold exponential. autorewrite with totals. rewrite Rmult_1_l, Rplus_0_r.
  induction p as [|[m q] p IH]; simpl; [now rewrite exp_0|]. now rewrite exp_plus, power_exp, IH.
Qed.

Lemma exponents_sound f : forall x, exponents f = Some x -> multiplied E f = exp (total E x).
Proof.
  induction f as [|[[|[]] q] f IH]; try easy; simpl; intros x.
  - intros [= <-]. symmetry. apply exp_0.
  - destruct (exponents f) as [y|]; [|easy]. intros [= <-]. simpl.
    now rewrite exp_plus, power_exp, (IH y).
Qed.

Lemma logarithm_sound p x : logarithm p = Some x -> total E p = exp (total E x).
Proof.
  destruct p as [|[m c] []]; try easy. simpl. destruct (qone c) eqn:C; [|easy].
  intros <-%exponents_sound. rewrite multiplied_powers, qone_sound by trivial. ring.
Qed.

Lemma multiplied_spread base e :
  0 < value E base \/ value E base <> 0 /\ whole K (sum_term e) = true ->
  multiplied E (spread K base e) = value E base ** total E e.
Proof.
  induction e as [|[m q] e IH]; intros H; [symmetry; apply power_0|].
  assert (R : let r := regular (value E base) in
              r (Q2R q) /\ r (value E m) /\ r (Q2R q * value E m) /\ r (total E e)).
  { destruct H as [H|[N W]]; [now repeat split; left|]. simpl in W. tests.
    rewrite <- value_sum_term.
    repeat split; right; eauto 6 using qwhole_sound, whole_sound, integer_mul. }
  change (spread K base (_ :: e))
    with (merge (mergeable K) [(if same m one then base else Node Pow base m, q)]
            (spread K base e)).
  rewrite (multiplied_merge K E), IH, total_cons, power_add, <- power_power; try apply R.
  - destruct (same m one) eqn:S; [apply same_eq in S as ->|]; simpl; rewrite ?power_1; ring.
  - destruct H as [H|[N W]]; auto. simpl in W. tests. auto.
Qed.

Lemma value_minus_one : value E minus_one = -1.
Proof. unfold minus_one. now autorewrite with totals. Qed.

Lemma total_raise_with_care base e :
  total E (raise_with_care K base e) = value E base ** total E e.
Proof.
  assert (O : total E (atom (Node Pow base (sum_term e))) = value E base ** total E e).
  { now rewrite total_atom, <- value_sum_term. }
  unfold raise_with_care. destruct (as_constant e) as [q|] eqn:C; trivial.
  destruct (qpositive q &&& _); [|destruct (qwhole q) eqn:W; trivial];
    rewrite (as_constant_sound _ _ _ C); autorewrite with totals; [ring|].
  cbn [meaning real number].
  now rewrite value_minus_one, power_minus_1, qwhole_eq, !power_IZR, powerRZ_neg',
    powerRZ_inv', Rinv_inv.
Qed.

Lemma as_natural_sound e k : as_natural e = Some k -> total E e = IZR k.
Proof.
  unfold as_natural. destruct as_constant as [q|] eqn:C; [|easy].
  destruct (_ &&& _) eqn:W; [|easy]. tests. intros [= <-].
  rewrite (as_constant_sound _ _ _ C). now apply qwhole_eq.
Qed.

Lemma total_raise b e : total E (raise K b e) = total E b ** total E e.
Proof.
  unfold raise. destruct (as_natural e) eqn:N.
  { now rewrite (as_natural_sound _ _ N), total_integer_power. }
  destruct (logarithm b) eqn:L.
  { now rewrite (logarithm_sound _ _ L), total_exponential, total_multiply, power_exp, Rmult_comm. }
  rewrite <- (value_sum_term E b). generalize (sum_term b). intros base.
  destruct (same _ _ &&& _) eqn:M; [|destruct (nonzero _ _ &&& _) eqn:R].
  - apply andb_prop in M as [->%same_eq W%(whole_sound K E)]. rewrite value_sum_term in W.
    autorewrite with totals. rewrite value_minus_one, power_of_minus_1, value_pi by trivial.
    rewrite Rmult_1_l. f_equal. ring.
  - autorewrite with totals. rewrite multiplied_spread; [ring|].
    apply andb_prop in R as [Z%(nonzero_sound K E) [P%(nonnegative_sound K E)|W]%Bool.orb_prop];
      [left; lra | now right].
  - apply total_raise_with_care.
Qed.
End Soundness.
