(** * Cosines in normal form

    Where the core writes e^(i a), this writes cos a, and so stays within the reals. *)

From Coq Require Import QArith Qreals Qround List Lra Lia.
From Eigenproof Require Import Basics Term Combination Knowledge.
Import ListNotations.

Definition pi := product_term [(leaf Pi, 1%Q)].

(** Whether a monomial is pi times an integer. *)
Fixpoint half_turns K m : bool :=
  match m with
  | Node (Times q) a rest =>
    if same a (leaf Pi) then qone q &&& whole K rest
    else half_turns K rest &&& whole K (Node (Times q) a one)
  | _ => false
  end.

(** Whether an angle's sine is zero. *)
Definition straight K (a : combination) := forallb (fun '(m, q) => qwhole q &&& half_turns K m) a.

(** The angle without its whole turns and constant half turns, and the number of those. *)
Fixpoint unwind K (a : combination) : combination * Z :=
  match a with
  | [] => ([], 0%Z)
  | (m, q) :: rest =>
    let (b, k) := unwind K rest in
    if same m pi then (put m (qadd q (- Qfloor q # 1)) b, (k + Qfloor q)%Z)
    else if half_turns K m then (put m (qadd q (-2 * Qfloor (q / 2) # 1)) b, k)
    else ((m, q) :: b, k)
  end.

Definition sign k : Q := if Z.even k then 1 else -1.

(** (b, c) with cos a = c cos b, where b is the same for a and -a. *)
Definition wave K a : combination * Q :=
  let (b, j) := unwind K a in
  let (c, k) := unwind K (scale (-1) a) in
  match compare (sum_term b) (sum_term c) with
  | Eq => (b, qmul (1 # 2) (qadd (sign j) (sign k)))
  | Lt => (b, sign j)
  | Gt => (c, sign k)
  end.

(** The cosine of [a] times the factors. *)
Definition cosine K factors a : combination :=
  let (b, c) := wave K a in put (monomial factors b) c [].

Definition turned q a := add [(pi, q)] a.

Lemma value_pi E : value E pi = PI.
Proof. simpl. rewrite Q2R_whole, power_1. ring. Qed.

Lemma total_turned E q a : total E (turned q a) = total E a + Q2R q * PI.
Proof. unfold turned. rewrite total_add, total_cons, value_pi. simpl. ring. Qed.

Lemma cos_turned_back E a : cos (total E (turned (-1 # 2) a)) = sin (total E a).
Proof.
  rewrite total_turned, <- cos_shift, <- cos_neg. f_equal. unfold Q2R. simpl. field.
Qed.

Lemma sin_half_turns k : sin (IZR k * PI) = 0.
Proof. apply sin_eq_0_1. now exists k. Qed.

Lemma cos_half_turns x k : cos (x + IZR k * PI) = Q2R (sign k) * cos x.
Proof.
  assert (T : forall y n, cos (y + 2 * (IZR n * PI)) = cos y).
  { intros. rewrite cos_plus, cos_2a_sin, sin_2a, sin_half_turns. ring. }
  unfold sign. pose proof (Z.div2_odd k) as N. revert N. generalize (Z.div2 k).
  rewrite <- Z.negb_even. destruct (Z.even k); intros n ->; simpl Z.b2z;
    rewrite Q2R_whole, plus_IZR, mult_IZR.
  - rewrite <- (T x n), Rmult_1_l. f_equal. ring.
  - transitivity (cos (x + PI)); [rewrite <- (T (x + PI) n); f_equal | rewrite neg_cos]; ring.
Qed.

Lemma power_of_minus_1 x : integer x -> (-1) ** x = cos (x * PI).
Proof.
  intros [k ->]. rewrite power_IZR. induction k as [|k IH|k IH] using Z.peano_ind.
  - simpl. now rewrite Rmult_0_l, cos_0.
  - unfold Z.succ. rewrite powerRZ_add, IH, plus_IZR, Rmult_plus_distr_r, cos_half_turns by lra.
    unfold Q2R. simpl. field.
  - unfold Z.pred. rewrite powerRZ_add, IH, plus_IZR, Rmult_plus_distr_r, cos_half_turns by lra.
    unfold Q2R. simpl. field.
Qed.

Section Soundness.
Context K E {V : valid K E}.

Lemma half_turns_sound m : half_turns K m = true -> exists k, value E m = IZR k * PI.
Proof.
  induction m as [|[] a _ b IH]; try easy. cbn [half_turns]. destruct same eqn:S.
  - apply same_eq in S as ->. intros [Q%qone_sound [k W]%(whole_sound K E)]%andb_prop.
    exists k. simpl. rewrite Q, W, power_1. ring.
  - intros [[j J]%IH [k W]%(whole_sound K E)]%andb_prop. exists (k * j)%Z.
    rewrite mult_IZR, <- W. simpl. rewrite J. ring.
Qed.

Lemma straight_sound a : straight K a = true -> / cos (total E a) = cos (total E a).
Proof.
  intros H. assert (exists k, total E a = 0 + IZR k * PI) as [k ->].
  { induction a as [|[m q] a IH]; [exists 0%Z; simpl; ring|].
    apply andb_prop in H as [[Q%qwhole_eq [j J]%half_turns_sound]%andb_prop [k H]%IH].
    exists (Qnum q * j + k)%Z. rewrite total_cons, plus_IZR, mult_IZR, Q, J, H. ring. }
  rewrite cos_half_turns, cos_0. unfold sign. destruct Z.even; rewrite Q2R_whole; field.
Qed.

Lemma unwind_sound a :
  let (b, k) := unwind K a in cos (total E a) = Q2R (sign k) * cos (total E b).
Proof.
  assert (H : let (b, k) := unwind K a in
              exists n, total E a = total E b + IZR k * PI + IZR (2 * n) * PI).
  { induction a as [|[m q] a IH]; cbn [unwind]; [exists 0%Z; simpl; ring|].
    destruct (unwind K a) as [b k], IH as [n IH].
    destruct (same m pi) eqn:S; [|destruct (half_turns K m) eqn:T].
    - apply same_eq in S as ->. exists n. rewrite total_cons, total_put, value_pi, IH.
      rewrite Q2R_qadd, Q2R_whole, opp_IZR, plus_IZR. ring.
    - apply half_turns_sound in T as [j J]. exists (n + Qfloor (q / 2) * j)%Z.
      rewrite total_cons, total_put, IH, J, Q2R_qadd, Q2R_whole, !mult_IZR, plus_IZR, mult_IZR.
      ring.
    - exists n. rewrite !total_cons, IH. ring. }
  destruct (unwind K a) as [b k], H as [n ->]. rewrite !cos_half_turns.
  unfold sign at 1. rewrite Z.even_mul. simpl. rewrite Q2R_whole. ring.
Qed.

Lemma wave_sound a : let (b, c) := wave K a in cos (total E a) = Q2R c * cos (total E b).
Proof.
  unfold wave. generalize (unwind_sound a), (unwind_sound (scale (-1) a)).
  destruct (unwind K a) as [b j], (unwind K (scale (-1) a)) as [c k].
  replace (total E (scale (-1) a)) with (- total E a) by (autorewrite with totals; ring).
  rewrite cos_neg. intros B C. destruct compare eqn:S; trivial.
  apply compare_eq in S. rewrite <- (value_sum_term E c), <- S, value_sum_term in C.
  rewrite Q2R_qmul, Q2R_qadd. unfold Q2R at 1. simpl. lra.
Qed.

Lemma total_cosine f a : total E (cosine K f a) = multiplied E f * cos (total E a).
Proof.
  unfold cosine. generalize (wave_sound a). destruct wave. intros ->.
  autorewrite with totals. ring.
Qed.
End Soundness.
