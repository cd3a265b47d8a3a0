(** * Balls for the evaluator of Numbers.v, from the Interval library

    Floats are pairs of plain integers, so that nothing rests on Coq's machine arithmetic. *)

From Coq Require Import QArith Qreals Qround Lra.
From Interval Require Import Xreal Interval Specific_ops Specific_stdz Float_full.
From Eigenproof Require Export Numbers.
Local Open Scope R_scope.

Module F := SpecificFloat StdZRadix2.
Module I := FloatIntervalFull F.

Definition has (a : I.type) (x : R) : Prop := contains (I.convert a) (Xreal x).

Lemma has_anything x : has I.nai x.
Proof. unfold has. now rewrite I.nai_correct. Qed.

(** Off an operation's domain the library answers with the whole line. *)
Lemma has_if_undefined a x : contains (I.convert a) Xnan -> has a x.
Proof. unfold has. now intros ->%contains_Xnan. Qed.

Lemma has_hull a b x y z : has a x -> has b z -> x <= y <= z -> has (I.join a b) y.
Proof. intros A B. apply (contains_connected _ x z); apply I.join_correct; auto. Qed.

Definition is_above a := match I.sign_strict a with Xgt => true | _ => false end.
Definition is_not_below a := match I.sign_large a with Xgt | Xeq => true | _ => false end.
Definition is_nought a := match I.sign_large a with Xeq => true | _ => false end.

Lemma is_above_right a x : has a x -> is_above a = true -> 0 < x.
Proof.
  unfold is_above. intros A. generalize (I.sign_strict_correct a).
  destruct I.sign_strict; try easy. intros H _. apply (H _ A).
Qed.

Lemma is_not_below_right a x : has a x -> is_not_below a = true -> 0 <= x.
Proof.
  unfold is_not_below. intros A. generalize (I.sign_large_correct a).
  destruct I.sign_large; try easy; intros H _; [injection (H _ A); lra | apply (H _ A)].
Qed.

Lemma is_nought_right a x : has a x -> is_nought a = true -> x = 0.
Proof.
  unfold is_nought. intros A. generalize (I.sign_large_correct a).
  destruct I.sign_large; try easy. intros H _. now injection (H _ A).
Qed.

(** Only guesses use this, and they are checked. *)
Definition as_fraction (x : F.type) : Q :=
  match x with Float m e => (inject_Z m * 2 ^ e)%Q | Fnan => 0%Q end.

Section Operations.
  Variable bits : positive.
  Let prec := F.PtoP bits.

  Definition whole_ball k := I.fromZ prec k.
  Definition fraction_ball q := I.div prec (whole_ball (Qnum q)) (whole_ball (Zpos (Qden q))).

  Lemma has_whole k : has (whole_ball k) (IZR k).
  Proof. apply I.fromZ_correct. Qed.

  Lemma has_sub {a b x y} : has a x -> has b y -> has (I.sub prec a b) (x - y).
  Proof. exact (I.sub_correct prec a b (Xreal x) (Xreal y)). Qed.

  Lemma has_mul {a b x y} : has a x -> has b y -> has (I.mul prec a b) (x * y).
  Proof. exact (I.mul_correct prec a b (Xreal x) (Xreal y)). Qed.

  Lemma has_div {a b x y} : has a x -> has b y -> has (I.div prec a b) (x / y).
  Proof.
    intros A B. generalize (I.div_correct prec _ _ _ _ A B). cbv [Xbind2 Xdiv'].
    destruct is_zero; [apply has_if_undefined | easy].
  Qed.

  Lemma has_fraction q : has (fraction_ball q) (Q2R q).
  Proof. exact (has_div (has_whole _) (has_whole _)). Qed.

  Lemma has_ln {a x} : has a x -> has (I.ln prec a) (ln x).
  Proof.
    intros A. generalize (I.ln_correct prec _ _ A). cbv [Xbind Xln'].
    destruct is_positive; [easy | apply has_if_undefined].
  Qed.

  Lemma has_whole_power {a x} k : has a x -> has (I.power_int prec a k) (powerRZ x k).
  Proof.
    intros A. generalize (I.power_int_correct prec k _ _ A). cbv [Xbind Xpower_int Xpower_int'].
    destruct k; [easy .. |]. destruct is_zero; [apply has_if_undefined | easy].
  Qed.

  Definition arcsin_ball a :=
    let rest := I.sub prec (whole_ball 1) (I.sqr prec a) in
    if is_above rest then I.atan prec (I.div prec a (I.sqrt prec rest))
    else if is_nought rest then I.mul prec a (I.div prec (I.pi prec) (whole_ball 2))
    else I.nai.

  Lemma has_arcsin a x : has a x -> has (arcsin_ball a) (arcsin x).
  Proof.
    intros A. pose proof (has_sub (has_whole 1) (I.sqr_correct prec _ _ A)) as H.
    cbv [arcsin_ball arcsin].
    destruct is_above eqn:E; [|clear E; destruct is_nought eqn:E; [|apply has_anything]].
    - apply (is_above_right _ _ H) in E. unfold Rsqr in E.
      rewrite if_true, asin_atan by (try apply Rabs_le; nra).
      exact (I.atan_correct prec _ _ (has_div A (I.sqrt_correct prec _ _ H))).
    - apply (is_nought_right _ _ H) in E. unfold Rsqr in E.
      rewrite if_true by (apply Rabs_le; nra). replace (asin x) with (x * (PI / 2)).
      + exact (has_mul A (has_div (I.pi_correct prec) (has_whole 2))).
      + assert (x = 1 \/ x = Ropp 1) as [-> | ->] by nra; rewrite ?asin_opp, asin_1; ring.
  Qed.

  Definition unary_ball op :=
    match op with
    | Exp => I.exp prec | Log => I.ln prec | Sin => I.sin prec | Cos => I.cos prec
    | Atan => I.atan prec | Asin => arcsin_ball | Abs => I.abs
    end.

  Lemma has_unary op a x : has a x -> has (unary_ball op a) (unary_meaning op x).
  Proof.
    intros A. destruct op.
    - exact (I.exp_correct prec _ _ A).
    - exact (has_ln A).
    - exact (I.sin_correct prec _ _ A).
    - exact (I.cos_correct prec _ _ A).
    - exact (I.atan_correct prec _ _ A).
    - exact (has_arcsin _ _ A).
    - exact (I.abs_correct _ _ A).
  Qed.

  Definition power_ball a b :=
    if is_above a then I.exp prec (I.mul prec b (I.ln prec a))
    else if is_nought a then if is_above b then whole_ball 0 else I.nai
    else I.nai.

  Lemma has_power {a b x y} : has a x -> has b y -> has (power_ball a b) (x ** y).
  Proof.
    intros A B. unfold power_ball. destruct (is_above a) eqn:E.
    - rewrite power_positive by exact (is_above_right _ _ A E).
      exact (I.exp_correct prec _ _ (has_mul B (has_ln A))).
    - destruct is_nought eqn:N, (is_above b) eqn:P; try apply has_anything.
      apply (is_above_right _ _ B) in P.
      rewrite (is_nought_right _ _ A N), power_of_0 by lra. apply has_whole.
  Qed.

  Definition binary_ball op :=
    match op with Add => I.add prec | Mul => I.mul prec | Pow => power_ball end.

  Lemma has_binary op a b x y :
    has a x -> has b y -> has (binary_ball op a b) (binary_meaning op x y).
  Proof.
    intros A B. destruct op.
    - exact (I.add_correct prec _ _ _ _ A B).
    - exact (has_mul A B).
    - exact (has_power A B).
  Qed.

  (** A root never falls, and is 0 to the left of 0. *)
  Definition root_ball a q :=
    let top := fraction_ball (as_fraction (I.upper a)) in
    let is_root := negb (Qle_bool q 0 || Qeq_bool q (inject_Z (Qfloor q))) in
    if (is_not_below (I.sub prec top a) && is_root)%bool
    then I.join (whole_ball 0) (power_ball top (fraction_ball q)) else I.nai.

  Lemma root_rises c x y : 0 < c -> ~ integer c -> x <= y -> 0 <= x ** c <= y ** c.
  Proof.
    intros C N H. destruct (Rlt_dec 0 x).
    - rewrite !power_positive by lra. split; [left; apply exp_pos | apply Rle_Rpower_l; lra].
    - rewrite (power_off_domain x) by (auto; lra). split; [lra|]. destruct (Rlt_dec 0 y).
      + rewrite power_positive by easy. left. apply exp_pos.
      + rewrite power_off_domain by (auto; lra). lra.
  Qed.

  Lemma has_root a x q : has a x -> has (root_ball a q) (x ** Q2R q).
  Proof.
    intros A. cbv [root_ball]. generalize (as_fraction (I.upper a)). intros top.
    destruct is_not_below eqn:T; [|apply has_anything].
    destruct Qle_bool eqn:P, Qeq_bool eqn:N; try apply has_anything.
    apply (is_not_below_right _ _ (has_sub (has_fraction top) A)) in T.
    apply (has_hull _ _ _ _ _ (has_whole 0) (has_power (has_fraction top) (has_fraction q))).
    apply root_rises; [| |lra].
    - rewrite <- (Q2R_whole 0). apply Qlt_Rlt, Qnot_le_lt. rewrite <- Qle_bool_iff.
      change (Qle_bool q 0 <> true). now rewrite P.
    - intros [k K]. apply (RMicromega.Qeq_false _ _ N).
      now rewrite Q2R_whole, <- Int_part_Q2R, K, Int_part_IZR.
  Qed.

  (** Square roots are taken directly, so that those of squares are exact. *)
  Definition raised_ball a q :=
    if (Qden q =? 1)%positive then I.power_int prec a (Qnum q)
    else if is_above a then
      if (Qden q =? 2)%positive then I.power_int prec (I.sqrt prec a) (Qnum q)
      else power_ball a (fraction_ball q)
    else root_ball a q.

  Lemma has_raised a x q : has a x -> has (raised_ball a q) (x ** Q2R q).
  Proof.
    intros A. unfold raised_ball. destruct q as [k d]. cbn [Qnum Qden].
    destruct (Pos.eqb_spec d 1) as [->|_].
    { fold (inject_Z k). rewrite Q2R_whole, power_IZR. exact (has_whole_power k A). }
    destruct is_above eqn:P; [|now apply has_root]. apply (is_above_right _ _ A) in P.
    destruct (Pos.eqb_spec d 2) as [->|_]; [|exact (has_power A (has_fraction _))].
    replace (x ** _) with (powerRZ (sqrt x) k).
    - exact (has_whole_power k (I.sqrt_correct prec _ _ A)).
    - rewrite powerRZ_Rpower, <- Rpower_sqrt, Rpower_mult, Rmult_comm by auto using sqrt_lt_R0.
      now rewrite power_positive.
  Qed.

  Definition intervals : balls :=
    Build_balls I.type has I.nai fraction_ball (I.pi prec) I.join unary_ball binary_ball raised_ball
      is_above is_not_below (fun a => Qfloor (as_fraction (I.lower a)))
      has_anything has_fraction (I.pi_correct prec) has_hull has_unary has_binary has_raised
      is_above_right is_not_below_right.
End Operations.
