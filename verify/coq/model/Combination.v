(** * Sorted lists of terms with rational weights

    One list serves as a polynomial, whose weights are coefficients, and as the factors of a
    monomial, whose weights are exponents. Soundness never depends on a list being sorted. *)

From Coq Require Import QArith Qreals Qround List Lra.
From Eigenproof Require Import Basics Term.
Import ListNotations.

(** Conjunction and disjunction that [vm_compute] evaluates lazily. *)
Notation "a &&& b" := (match a return bool with true => b | false => false end)
  (at level 40, left associativity).
Notation "a ||| b" := (match a return bool with true => true | false => b end)
  (at level 50, left associativity).

(** Takes apart the hypotheses that say that a test succeeded. *)
Ltac tests :=
  repeat match goal with
  | H : (if _ then _ else false) = true |- _ => apply andb_prop in H as [? ?]
  | H : (if _ then true else _) = true |- _ => apply Bool.orb_prop in H as [?|?]
  | H : same _ _ = true |- _ => apply same_eq in H
  | H : false = true |- _ => discriminate H
  end.

(** ** Weights *)

Definition qadd p q := Qred (p + q).
Definition qmul p q := Qred (p * q).
Definition qzero q := Z.eqb (Qnum q) 0.
Definition qwhole q := Pos.eqb (Qden q) 1.
Definition qpositive q := Z.ltb 0 (Qnum q).
Definition qone q := Z.eqb (Qnum q) 1 &&& qwhole q.

Lemma Q2R_qadd p q : Q2R (qadd p q) = Q2R p + Q2R q.
Proof. rewrite <- Q2R_plus. apply Qeq_eqR, Qred_correct. Qed.

Lemma Q2R_qmul p q : Q2R (qmul p q) = Q2R p * Q2R q.
Proof. rewrite <- Q2R_mult. apply Qeq_eqR, Qred_correct. Qed.

Lemma Q2R_whole k : Q2R (k # 1) = IZR k.
Proof. unfold Q2R. simpl. field. Qed.

Lemma qzero_spec q : if qzero q then Q2R q = 0 else Q2R q <> 0.
Proof.
  unfold qzero, Q2R. destruct (Z.eqb_spec (Qnum q) 0) as [->|N]; [ring|].
  apply Rmult_integral_contrapositive. split; [|apply Rinv_neq_0_compat]; now apply not_0_IZR.
Qed.

Lemma qwhole_eq q : qwhole q = true -> Q2R q = IZR (Qnum q).
Proof. destruct q. intros H%Pos.eqb_eq. simpl in H. subst. apply Q2R_whole. Qed.

Lemma qwhole_sound q : qwhole q = true -> integer (Q2R q).
Proof. intros ->%qwhole_eq. apply integer_number. Qed.

Lemma qpositive_sound q : qpositive q = true -> 0 < Q2R q.
Proof. intros H%Z.ltb_lt. apply Rdiv_lt_0_compat; now apply IZR_lt. Qed.

Lemma qone_sound q : qone q = true -> Q2R q = 1.
Proof. intros [H%Z.eqb_eq ->%qwhole_eq]%andb_prop. now rewrite H. Qed.

(** ** Merging *)

Definition combination := list (term * Q).

Definition put t q (rest : combination) := if qzero q then rest else (t, q) :: rest.

Section Merge.
Variable mergeable : term -> Q -> Q -> bool.

Fixpoint merge (u : combination) : combination -> combination :=
  match u with
  | [] => fun v => v
  | (s, p) :: u' =>
    fix along v :=
      match v with
      | [] => u
      | (t, q) :: v' =>
        match compare s t with
        | Eq => if mergeable s p q then put s (qadd p q) (merge u' v') else (s, p) :: merge u' v
        | Lt => (s, p) :: merge u' v
        | Gt => (t, q) :: along v'
        end
      end
  end.

Variables (op : R -> R -> R) (unit : R) (weigh : term -> R -> R).
Definition fold := fold_right (fun '(t, q) => op (weigh t (Q2R q))) unit.

Hypothesis monoid : forall x y z, op unit x = x /\ op x y = op y x /\ op (op x y) z = op x (op y z).
Hypothesis weigh_0 : forall t, weigh t 0 = unit.
Hypothesis weigh_add : forall t p q,
  mergeable t p q = true -> weigh t (Q2R p + Q2R q) = op (weigh t (Q2R p)) (weigh t (Q2R q)).

Lemma fold_put t q u : fold (put t q u) = op (weigh t (Q2R q)) (fold u).
Proof.
  unfold put. generalize (qzero_spec q). destruct (qzero q); trivial.
  intros ->. rewrite weigh_0. symmetry. now apply monoid.
Qed.

Lemma fold_merge u : forall v, fold (merge u v) = op (fold u) (fold v).
Proof.
  assert (U : forall x, op unit x = x) by (intros; now apply monoid).
  assert (C : forall x y, op x y = op y x) by (intros; now apply monoid).
  assert (A : forall x y z, op (op x y) z = op x (op y z)) by apply monoid.
  assert (S : forall x y z, op x (op y z) = op y (op x z)) by (intros; now rewrite <- A, (C x), A).
  induction u as [|[s p] u IH]; [intros; symmetry; apply U|].
  induction v as [|[t q] v IHv]; [now rewrite C, U|].
  simpl in *. destruct (compare s t) eqn:T; [destruct (mergeable s p q) eqn:M|..]; simpl.
  - apply compare_eq in T as <-. rewrite fold_put, Q2R_qadd, weigh_add, IH, !A by trivial.
    f_equal. apply S.
  - now rewrite IH, A.
  - now rewrite IH, A.
  - rewrite IHv. apply S.
Qed.
End Merge.

(** ** Polynomials and monomials *)

Definition total E := fold Rplus 0 (fun t q => q * value E t).
Definition multiplied E := fold Rmult 1 (fun t q => value E t ** q).

Definition add := merge (fun _ _ _ => true).
Definition scale c (p : combination) : combination :=
  if qzero c then [] else if qone c then p else map (fun '(t, q) => (t, qmul c q)) p.

(** The linear map that takes each term t to [f t]. *)
Definition linear (f : term -> combination) : combination -> combination :=
  fold_right (fun '(t, q) => add (scale q (f t))) [].

Definition one := numeral 1 1.
Definition constant q := put one q [].

(** A normal form is made a term again when it becomes part of an atom. *)
Definition sum_term : combination -> term := fold_right (fun '(t, q) => Node (Plus q) t) Leaf.
Definition product_term : combination -> term := fold_right (fun '(t, q) => Node (Times q) t) one.

Fixpoint summands t : combination :=
  match t with
  | Leaf => []
  | Node (Plus q) a rest => (a, q) :: summands rest
  | _ => [(t, 1%Q)]
  end.

(** A monomial is a product of powers of atoms, times the cosine of a polynomial. *)
Definition monomial factors (angle : combination) :=
  match angle with
  | [] => product_term factors
  | _ => Node Wave (product_term factors) (sum_term angle)
  end.

Fixpoint powers t : combination :=
  match t with
  | Node (Times q) a rest => (a, q) :: powers rest
  | _ => if same t one then [] else [(t, 1%Q)]
  end.

Definition factors m := match m with Node Wave f _ => powers f | _ => powers m end.
Definition angle m := match m with Node Wave _ a => summands a | _ => [] end.

Definition atom t : combination := [(product_term [(t, 1%Q)], 1%Q)].

Definition as_constant (p : combination) :=
  match p with [] => Some 0%Q | [(m, q)] => if same m one then Some q else None | _ => None end.

Section Soundness.
Variable E : environment.

Lemma total_nil : total E [] = 0.
Proof. reflexivity. Qed.

Lemma total_cons t q p : total E ((t, q) :: p) = Q2R q * value E t + total E p.
Proof. reflexivity. Qed.

Lemma multiplied_nil : multiplied E [] = 1.
Proof. reflexivity. Qed.

Lemma multiplied_cons t q p : multiplied E ((t, q) :: p) = value E t ** Q2R q * multiplied E p.
Proof. reflexivity. Qed.

Lemma total_put t q p : total E (put t q p) = Q2R q * value E t + total E p.
Proof. apply fold_put with (op := Rplus); repeat split; intros; ring. Qed.

Lemma multiplied_put t q p : multiplied E (put t q p) = value E t ** Q2R q * multiplied E p.
Proof. apply fold_put with (op := Rmult); repeat split; intros; rewrite ?power_0; ring. Qed.

Lemma total_add p q : total E (add p q) = total E p + total E q.
Proof. apply fold_merge; repeat split; intros; ring. Qed.

Lemma total_scale c p : total E (scale c p) = Q2R c * total E p.
Proof.
  unfold scale. generalize (qzero_spec c). destruct (qzero c); [intros ->; simpl; ring|].
  intros _. destruct (qone c) eqn:H; [rewrite qone_sound by trivial; ring|].
  induction p as [|[t q] p IH]; cbn [map]; rewrite ?total_cons, ?Q2R_qmul, ?IH; simpl; ring.
Qed.

Lemma total_linear c f p :
  (forall t, total E (f t) = c * value E t) -> total E (linear f p) = c * total E p.
Proof.
  intros H. induction p as [|[t q] p IH]; simpl; [ring|].
  rewrite total_add, total_scale, H, IH. ring.
Qed.

Lemma value_one : value E one = 1.
Proof. reflexivity. Qed.

Lemma total_constant q : total E (constant q) = Q2R q.
Proof. unfold constant. rewrite total_put. simpl. ring. Qed.

Lemma value_sum_term p : value E (sum_term p) = total E p.
Proof. induction p as [|[t q] p IH]; simpl; congruence. Qed.

Lemma value_product_term p : value E (product_term p) = multiplied E p.
Proof. induction p as [|[t q] p IH]; simpl; congruence. Qed.

Lemma total_summands t : total E (summands t) = value E t.
Proof.
  induction t as [|l a _ b IH]; trivial.
  destruct l; cbn [summands]; rewrite total_cons, ?Q2R_whole, ?total_nil, ?IH; trivial; ring.
Qed.

Lemma multiplied_powers t : multiplied E (powers t) = value E t.
Proof.
  assert (H : forall s, multiplied E (if same s one then [] else [(s, 1%Q)]) = value E s).
  { intros s. destruct (same s one) eqn:S; [now apply same_eq in S as ->|].
    simpl. rewrite Q2R_whole, power_1. ring. }
  induction t as [|l a _ b IH]; [|destruct l]; try apply H. simpl. now rewrite IH.
Qed.

Lemma value_monomial f a : value E (monomial f a) = multiplied E f * cos (total E a).
Proof.
  destruct a; cbn [monomial meaning real number];
    rewrite value_product_term, ?value_sum_term, ?total_nil, ?cos_0; ring.
Qed.

Lemma value_parts m : value E m = multiplied E (factors m) * cos (total E (angle m)).
Proof.
  destruct m as [|[]]; cbn [factors angle];
    rewrite multiplied_powers, ?total_summands, ?total_nil, ?cos_0; trivial; ring.
Qed.

Lemma total_atom t : total E (atom t) = value E t.
Proof. simpl. rewrite Q2R_whole, power_1. ring. Qed.

Lemma as_constant_sound p q : as_constant p = Some q -> total E p = Q2R q.
Proof.
  destruct p as [|[m c] []]; simpl; try easy; [intros [= <-]; now rewrite Q2R_whole|].
  destruct (same m one) eqn:S; [|easy]. apply same_eq in S as ->. intros [= ->]. simpl. ring.
Qed.
End Soundness.

Global Hint Rewrite Q2R_qadd Q2R_qmul Q2R_whole Q2R_opp total_nil total_cons multiplied_nil
  multiplied_cons total_put multiplied_put total_add total_scale value_one total_constant
  value_sum_term value_product_term total_summands value_monomial total_atom cos_0 : totals.
