(** * The normal form of theory/core/normal_form.py, with a proof that it keeps values *)

From Coq Require Import QArith Qreals List Lra.
From Eigenproof Require Import Basics Term PowerLaws Combination Knowledge Waves Products.
From Eigenproof Require Import Exponentials Termwise.
Import ListNotations.

(** A negative integer power of a product is the product of the powers, as 1/0 = 0. *)
Definition distributed base e :=
  match base, e with
  | Node Mul a b, Node (Number (Zneg _ # 1)) _ _ => Some (Node Mul (Node Pow a e) (Node Pow b e))
  | _, _ => None
  end.

Definition inside l K := match l with Bind b => under (over_integers b) K | _ => K end.

Definition rebuild (f : knowledge -> term -> term) K t :=
  match t with Leaf => Leaf | Node l a b => Node l (f (inside l K) a) (f K b) end.

(** [expand] gives a number's normal form; [normal] gives any term's, as a term. *)
Fixpoint expand depth K t {struct depth} : combination :=
  match depth, t with
  | _, Leaf => []
  | O, _ => atom t
  | S depth, Node l a b =>
    match l with
    | Number q => constant q
    | Add => add (expand depth K a) (expand depth K b)
    | Mul => multiply K (expand depth K a) (expand depth K b)
    | Exp => exponential (expand depth K a)
    | Cos => cosine K [] (expand depth K a)
    | Sin => cosine K [] (turned (-1 # 2) (expand depth K a))
    | Log => let p := expand depth K a in
             match logarithm p with Some x => x | None => atom (Node Log (sum_term p) Leaf) end
    | Pow => match distributed a b with
             | Some t => expand depth K t
             | None => raise K (expand depth K a) (expand depth K b)
             end
    | Bind Sum => termwise K (normal depth K b) (expand depth (under true K) a)
    | _ => atom (rebuild (normal depth) K t)
    end
  end
with normal depth K t {struct depth} : term :=
  match depth with
  | O => t
  | S depth => if is_number t then sum_term (expand depth K t) else rebuild (normal depth) K t
  end.

Lemma distributed_sound E a b t : distributed a b = Some t -> value E t = value E a ** value E b.
Proof.
  destruct a as [|[]]; try easy. destruct b as [|[[[] []]| | | | | | | | | | | | | | | | | | | | |
    | | | | | | | | |]]; try easy.
  intros [= <-]. symmetry. apply power_product, integer_number.
Qed.

Lemma rebuild_sound f K E t :
  (forall K E t, valid K E -> meaning E (f K t) = meaning E t) ->
  valid K E -> meaning E (rebuild f K t) = meaning E t.
Proof.
  intros H V. destruct t as [|[] a c]; trivial; cbn [rebuild inside meaning];
    rewrite ?(H K E) by trivial; trivial.
  apply bind_ext. auto using valid_under.
Qed.

Lemma expand_and_normal depth :
  (forall K E t, valid K E -> total E (expand depth K t) = value E t) /\
  (forall K E t, valid K E -> meaning E (normal depth K t) = meaning E t).
Proof.
  induction depth as [|depth [X N]]; split; intros K E t V; trivial.
  - destruct t; trivial. apply total_atom.
  - assert (R : total E (atom (rebuild (normal depth) K t)) = value E t).
    { now rewrite total_atom, rebuild_sound. }
    destruct t as [|[| | | |[]| | | | | | | | | | | | | | | | | | | | | | | | | |] a b];
      try exact R; clear R; cbn [expand]; trivial.
    + now rewrite meaning_number, total_constant.
    + rewrite total_termwise, N by trivial. apply sum_ext. auto using valid_under.
    + now rewrite total_add, !X.
    + now rewrite total_multiply, !X.
    + destruct distributed eqn:D; [rewrite X | now rewrite total_raise, !X]; trivial.
      now apply distributed_sound.
    + now rewrite total_exponential, X.
    + cbn [meaning real number]. rewrite <- (X K E a V). destruct logarithm eqn:L.
      * now rewrite (logarithm_sound E _ _ L), ln_exp.
      * now rewrite total_atom, <- value_sum_term.
    + now rewrite total_cosine, cos_turned_back, X, Rmult_1_l.
    + now rewrite total_cosine, X, Rmult_1_l.
  - cbn [normal]. destruct (is_number t) eqn:I; [|now apply rebuild_sound].
    rewrite (is_number_sound E t I), <- (X K E t V), <- value_sum_term.
    now destruct (expand depth K t) as [|[]].
Qed.

Lemma total_expand depth K E {V : valid K E} t : total E (expand depth K t) = value E t.
Proof. now apply expand_and_normal. Qed.

Lemma meaning_normal depth K E {V : valid K E} t : meaning E (normal depth K t) = meaning E t.
Proof. now apply expand_and_normal. Qed.
