(** * A finite sum of a normal form, taken term by term with the constant factors pulled out *)

From Coq Require Import QArith Qreals List Lra.
From Eigenproof Require Import Basics Term Combination Knowledge Waves Products.
Import ListNotations.

(** The entries that do not mention the index, taken out of the binder, and those that do. *)
Fixpoint separate (u : combination) : combination * combination :=
  match u with
  | [] => ([], [])
  | (t, q) :: rest =>
    let (outer, inner) := separate rest in
    if mentions 0 t then (outer, (t, q) :: inner) else ((lower 0 t, q) :: outer, inner)
  end.

Section Termwise.
Variables (K : knowledge) (ends : term).

Definition sum_of_monomials := linear (fun m => atom (Node (Bind Sum) m ends)).

(** By cos (a + b) = cos a cos b + cos (a + pi/2) cos (b - pi/2). *)
Definition sum_of_monomial m :=
  let (f, g) := separate (factors m) in
  let (a, b) := separate (angle m) in
  let part a b := multiply K (cosine K f a) (sum_of_monomials (cosine (under true K) g b)) in
  add (part a b) (part (turned (1 # 2) a) (turned (-1 # 2) b)).

Definition termwise := linear sum_of_monomial.

Context E {V : valid K E}.
Let over f := sum f (entry (reals (meaning E ends)) 0) (entry (reals (meaning E ends)) 1).

Lemma separate_sound u x : let (outer, inner) := separate u in
  total (push x E) u = total E outer + total (push x E) inner /\
  multiplied (push x E) u = multiplied E outer * multiplied (push x E) inner.
Proof.
  induction u as [|[t q] u IH]; simpl; [split; ring|]. destruct (separate u), IH as [-> ->].
  destruct (mentions 0 t) eqn:M; simpl; rewrite ?(lower_sound E x) by trivial; split; ring.
Qed.

Lemma linear_over f p : (forall m, total E (f m) = over (fun x => value (push x E) m)) ->
  total E (linear f p) = over (fun x => total (push x E) p).
Proof.
  intros H. unfold over in *. induction p as [|[m q] p IH]; simpl; [now rewrite sum_zero|].
  now rewrite sum_linear, total_add, total_scale, H, IH.
Qed.

Lemma total_sum_of_monomial m : total E (sum_of_monomial m) = over (fun x => value (push x E) m).
Proof.
  unfold sum_of_monomial, sum_of_monomials.
  generalize (separate_sound (factors m)), (separate_sound (angle m)).
  destruct (separate (factors m)) as [f g], (separate (angle m)) as [a b]. intros F A.
  rewrite total_add, !total_multiply, !linear_over by (trivial; intros; apply total_atom).
  unfold over. rewrite <- (Rplus_0_r (_ + _)), Rplus_assoc.
  erewrite <- sum_zero at 1. rewrite <- !sum_linear. apply sum_ext. intros x X.
  rewrite !total_cosine by auto using valid_under.
  rewrite (value_parts _ m), (proj2 (F x)), (proj1 (A x)), cos_turned_back, total_turned.
  replace (Q2R (1 # 2) * PI) with (PI / 2) by (unfold Q2R; simpl; field).
  rewrite !cos_plus, cos_PI2, sin_PI2. ring.
Qed.

Lemma total_termwise p : total E (termwise p) = over (fun x => total (push x E) p).
Proof. apply linear_over, total_sum_of_monomial. Qed.
End Termwise.
