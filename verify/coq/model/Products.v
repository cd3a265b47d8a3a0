(** * Products and integer powers of normal forms

    An atom that is itself a polynomial is a base: a root or a denominator. A product in which
    a base reaches a whole power has to be multiplied out again, so multiplication and
    [settle] call each other. *)

From Coq Require Import QArith Qreals Qround List Lra.
From Eigenproof Require Import Basics Term PowerLaws Combination Knowledge Waves.
Import ListNotations.

Definition is_base t := match t with Leaf | Node (Plus _) _ _ => true | _ => false end.

(** Whether the reciprocal is a monomial. *)
Definition invertible K (p : combination) :=
  match p with [(m, _)] => straight K (angle m) | _ => false end.

(** The factors without the first whole power b^k that has to be multiplied out, and b and k. *)
Fixpoint overflow K (f : combination) : option (combination * term * Z) :=
  match f with
  | [] => None
  | (t, q) :: rest =>
    let k := Qfloor q in
    if is_base t &&& ((0 <? k)%Z ||| (k <? 0)%Z &&& invertible K (summands t))
       &&& (qzero (qadd q (- k # 1)) ||| mergeable K t (qadd q (- k # 1)) (k # 1))
    then Some (put t (qadd q (- k # 1)) rest, t, k)
    else option_map (fun '(g, b, k) => ((t, q) :: g, b, k)) (overflow K rest)
  end.

Section Multiplication.
Variables (K : knowledge) (settle : combination -> combination -> combination).

Definition times m n :=
  let f := merge (mergeable K) (factors m) (factors n) in
  let half a := let (b, c) := wave K a in scale (qmul (1 # 2) c) (settle f b) in
  match angle m, angle n with
  | [], a | a, [] => settle f a
  | a, b => add (half (add a b)) (half (add a (scale (-1) b)))
  end.

Definition multiply_with p q := linear (fun m => linear (times m) q) p.

Definition reciprocal p :=
  match invertible K p, p with
  | true, [(m, c)] => scale (/ c) (settle (map (fun '(t, q) => (t, - q)%Q) (factors m)) (angle m))
  | _, _ => [(monomial [(sum_term p, -1 # 1)] [], 1%Q)]
  end.

Definition power_with p k :=
  let repeated q n := Nat.iter (Pos.to_nat n) (fun r => multiply_with r q) (constant 1) in
  match k with Z0 => constant 1 | Zpos n => repeated p n | Zneg n => repeated (reciprocal p) n end.

Context E {V : valid K E}.
Hypothesis total_settle : forall f a, total E (settle f a) = multiplied E f * cos (total E a).

Lemma total_times m n : total E (times m n) = value E m * value E n.
Proof.
  unfold times. rewrite (value_parts E m), (value_parts E n).
  destruct (angle m) as [|x a], (angle n) as [|y b].
  1-3: rewrite total_settle, (multiplied_merge K E), total_nil, cos_0; ring.
  generalize (x :: a), (y :: b). intros u v.
  generalize (wave_sound K E (add u v)), (wave_sound K E (add u (scale (-1) v))).
  do 2 destruct wave. autorewrite with totals. rewrite !total_settle, (multiplied_merge K E).
  replace (-1 * total E v) with (- total E v) by ring. rewrite !cos_plus, cos_neg, sin_neg.
  replace (Q2R (1 # 2)) with (/ 2) by (unfold Q2R; simpl; field). intros A B.
  transitivity (multiplied E (factors m) * multiplied E (factors n) *
                (cos (total E u) * cos (total E v))); [|ring].
  replace (cos (total E u) * cos (total E v))
    with ((Q2R q * cos (total E c) + Q2R q0 * cos (total E c0)) / 2) by lra.
  field.
Qed.

Lemma total_multiply_with p q : total E (multiply_with p q) = total E p * total E q.
Proof.
  rewrite Rmult_comm. apply total_linear. intros m.
  rewrite Rmult_comm. apply total_linear, total_times.
Qed.

Lemma total_reciprocal p : total E (reciprocal p) = / total E p.
Proof.
  unfold reciprocal. destruct (invertible K p) eqn:I.
  2: { autorewrite with totals. rewrite power_minus_1. ring. }
  destruct p as [|[m c] []]; try easy. apply (straight_sound K E) in I.
  rewrite total_scale, total_settle, total_cons, total_nil, Rplus_0_r, (value_parts E m).
  rewrite !Rinv_mult, I. f_equal; [|f_equal].
  - rewrite RMicromega.Q2R_inv_ext. destruct Qeq_bool eqn:Z; trivial.
    apply Qeq_bool_eq, Qeq_eqR in Z. now rewrite Z, Q2R_whole, Rinv_0.
  - induction (factors m) as [|[t q] f IH]; simpl; [now rewrite Rinv_1|].
    now rewrite Rinv_mult, Q2R_opp, power_opp, IH.
Qed.

Lemma total_power_with p k : total E (power_with p k) = total E p ** IZR k.
Proof.
  assert (H : forall q n,
    total E (Nat.iter n (fun r => multiply_with r q) (constant 1)) = total E q ^ n).
  { induction n as [|n IH]; [now rewrite <- (Q2R_whole 1) at 1; apply total_constant|].
    change (Nat.iter (S n) ?f ?x) with (f (Nat.iter n f x)). cbv beta.
    rewrite total_multiply_with, IH. simpl. ring. }
  rewrite power_IZR. destruct k; unfold power_with; [apply (H p 0%nat) | apply H |].
  now rewrite H, total_reciprocal, pow_inv.
Qed.
End Multiplication.

(** The normal form of the factors times the cosine of an angle that is in normal form. *)
Fixpoint settle_within depth K f a : combination :=
  match depth, overflow K f with
  | S depth, Some (rest, b, k) =>
    let settle := settle_within depth K in
    multiply_with K settle (settle rest a) (power_with K settle (summands b) k)
  | _, _ => [(monomial f a, 1%Q)]
  end.

Definition settle K := settle_within (fuel K) K.
Definition multiply K := multiply_with K (settle K).
Definition integer_power_of K := power_with K (settle K).

Section Soundness.
Context K E {V : valid K E}.

Lemma overflow_sound f : forall g b k,
  overflow K f = Some (g, b, k) -> multiplied E f = multiplied E g * value E b ** IZR k.
Proof.
  induction f as [|[t q] f IH]; [easy|]. intros g b k. cbn [overflow].
  set (r := qadd q _). destruct (_ &&& (qzero r ||| _)) eqn:T.
  - intros [= <- <- <-]. rewrite multiplied_cons, multiplied_put.
    replace (Q2R q) with (Q2R r + Q2R (Qfloor q # 1))
      by (unfold r; rewrite Q2R_qadd, !Q2R_whole, opp_IZR; ring).
    apply andb_prop in T as [_ [Z|M]%Bool.orb_prop].
    + generalize (qzero_spec r). rewrite Z. intros ->. rewrite Rplus_0_l, Q2R_whole, power_0. ring.
    + rewrite (mergeable_sound K E), Q2R_whole by trivial. ring.
  - destruct (overflow K f) as [[[h c] j]|]; [|easy]. intros [= <- <- <-].
    rewrite !multiplied_cons, (IH _ _ _ eq_refl). ring.
Qed.

Lemma total_settle f a : total E (settle K f a) = multiplied E f * cos (total E a).
Proof.
  unfold settle. generalize (fuel K). intros depth. revert f a.
  induction depth as [|depth IH]; intros f a; cbn [settle_within];
    [|destruct (overflow K f) as [[[g b] k]|] eqn:O]; try (autorewrite with totals; ring).
  rewrite total_multiply_with, total_power_with, IH, total_summands by trivial.
  rewrite (overflow_sound _ _ _ _ O). ring.
Qed.

Lemma total_multiply p q : total E (multiply K p q) = total E p * total E q.
Proof. exact (total_multiply_with K (settle K) E total_settle p q). Qed.

Lemma total_integer_power p k : total E (integer_power_of K p k) = total E p ** IZR k.
Proof. exact (total_power_with K (settle K) E total_settle p k). Qed.
End Soundness.

Global Opaque settle multiply integer_power_of.
Global Hint Rewrite total_settle total_multiply total_integer_power total_cosine
  using assumption : totals.
