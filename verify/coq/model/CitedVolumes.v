(** * The volume of a ball by slices, from Wallis's integrals *)

From Coq Require Import Lia Lra.
From Eigenproof Require Import Textbook.
From Coquelicot Require Import Coquelicot.
From Eigenproof Require Stated.

Definition wallis (n : nat) : R := RInt (fun t => cos t ^ n) (- (PI / 2)) (PI / 2).

Lemma is_wallis n : is_RInt (fun t => cos t ^ n) (- (PI / 2)) (PI / 2) (wallis n).
Proof. apply (RInt_correct (fun t => cos t ^ n)), integrable. intros. continuity_by_form. Qed.

Lemma wallis_0 : wallis 0 = PI.
Proof. unfold wallis. simpl. rewrite RInt_const. in_reals. lra. Qed.

Lemma wallis_1 : wallis 1 = 2.
Proof.
  rewrite (by_antiderivative sin (is_wallis 1)), sin_neg, sin_PI2; [lra|..]; intros.
  - auto_derive; [easy | ring].
  - continuity_by_form.
Qed.

Lemma wallis_step n : (INR n + 2) * wallis (S (S n)) = (INR n + 1) * wallis n.
Proof.
  pose proof (is_RInt_minus _ _ _ _ _ _ (is_RInt_scal _ _ _ (INR n + 2) _ (is_wallis (S (S n))))
                                        (is_RInt_scal _ _ _ (INR n + 1) _ (is_wallis n))) as H.
  apply (by_antiderivative (fun t => sin t * cos t ^ S n)) in H.
  - revert H. in_reals. rewrite cos_neg, cos_PI2. simpl. lra.
  - intros t. in_reals. auto_derive; [easy|].
    change (match n with O => 1 | _ => _ end) with (INR (S n)).
    rewrite S_INR. pose proof (sin2 t) as E. unfold Rsqr in E. simpl. ring [E].
  - intros t.
    change (continuous (fun t => (INR n + 2) * cos t ^ S (S n) - (INR n + 1) * cos t ^ n) t).
    continuity_by_form.
Qed.

Lemma wallis_product n : (INR n + 1) * wallis n * wallis (S n) = 2 * PI.
Proof.
  induction n as [|n IH]; [rewrite wallis_0, wallis_1; simpl; ring|].
  rewrite <- IH, <- (wallis_step n), S_INR. ring.
Qed.

Lemma unit_ball_ratio (V : nat -> R) : V 0%nat = 1 -> V 1%nat = 2 ->
  (forall n, V (S (S n)) = 2 * PI / (INR n + 2) * V n) ->
  forall n, V n <> 0 /\ V (S n) = wallis (S n) * V n.
Proof.
  intros V0 V1 step. induction n as [|n [nonzero IH]]; [rewrite wallis_1; lra|].
  pose proof (wallis_product (S n)) as product. rewrite S_INR in product. rewrite IH. split.
  - apply Rmult_integral_contrapositive_currified; [|easy].
    intros zero. rewrite zero in product. pose proof PI_RGT_0. lra.
  - rewrite step, <- product. field. pose proof (pos_INR n). lra.
Qed.

(** The standard library's square root of a negative number is 0. *)
Lemma slices r b n : 0 <= r <= b ->
  is_RInt (fun x => sqrt (r * r - x * x) ^ S n) (- b) b (r ^ S (S n) * wallis (S (S n))).
Proof.
  intros rb. set (f x := sqrt (r * r - x * x) ^ S n).
  assert (C : forall x, continuous f x) by (intros; unfold f; continuity_by_form).
  assert (outside : forall c d, c <= d -> d <= - r \/ r <= c -> is_RInt f c d ((d - c) * 0)).
  { intros c d cd away. apply (is_RInt_ext (fun _ => 0)); [|apply (is_RInt_const c d 0)].
    rewrite Rmin_left, Rmax_right by easy. intros x X. unfold f.
    rewrite sqrt_neg_0; [simpl; lra | destruct away; nra]. }
  assert (inside : RInt f (- r) r = r ^ S (S n) * wallis (S (S n))).
  { replace (RInt f (- r) r) with (RInt f (r * sin (- (PI / 2))) (r * sin (PI / 2)))
      by (rewrite sin_neg, sin_PI2; f_equal; ring).
    rewrite <- (RInt_comp f (fun t => r * sin t) (fun t => r * cos t)); auto.
    - apply is_RInt_unique. generalize (is_RInt_scal _ _ _ (r ^ S (S n)) _ (is_wallis (S (S n)))).
      apply is_RInt_ext. pose proof PI_RGT_0. rewrite Rmin_left, Rmax_right by lra. intros t T.
      assert (0 < cos t) by now apply cos_gt_0. unfold f.
      pose proof (sin2 t) as E. unfold Rsqr in E.
      replace (r * r - _) with (r * cos t * (r * cos t)) by ring [E].
      rewrite sqrt_square, Rpow_mult_distr by nra. in_reals. simpl. ring.
    - intros t _. split; [auto_derive; [easy | ring] | continuity_by_form]. }
  replace (_ * wallis _) with ((- r - - b) * 0 + RInt f (- r) r + (b - r) * 0) by lra.
  apply (is_RInt_Chasles f _ r); [|apply outside; lra].
  apply (is_RInt_Chasles f _ (- r)); [apply outside; lra | now apply (RInt_correct f), integrable].
Qed.

Lemma power_of_root x n : 0 <= x -> x ** (1 / 2 * INR (S n)) = sqrt x ^ S n.
Proof.
  intros [H | <-].
  - rewrite <- Rpower_pow, <- Rpower_sqrt, Rpower_mult, power_positive; auto using sqrt_lt_R0.
    unfold Rpower. f_equal. lra.
  - rewrite sqrt_0, S_INR, power_of_0; [simpl | pose proof (pos_INR n)]; lra.
Qed.

Lemma ball_by_slices_holds : Stated.ball_by_slices.
Proof.
  intros V A b n N (n1 & V0 & V1 & step & A0 & b0 & Ab). apply integral_iff.
  destruct (integer_is_natural n N) as [[|k] ->]; [lra | simpl in n1; lra|].
  destruct (unit_ball_ratio (fun n => V (INR n)) V0 V1) with (n := S k) as [nonzero ratio].
  { intros j. pose proof (pos_INR j). rewrite step; [|apply integer_INR | rewrite !S_INR; lra].
    rewrite power_minus_1, !S_INR. replace (-2 + _) with (INR j) by ring. field. lra. }
  replace (1 / 2 + _) with (1 / 2 * INR (S (S k))) by (rewrite (S_INR (S k)); lra).
  rewrite (Rplus_comm 1), <- S_INR, ratio, power_of_root, power_minus_1 by easy.
  replace (_ * (wallis _ * _)) with (sqrt A ^ S (S k) * wallis (S (S k))) by now field.
  replace (-1 * b) with (- b) by ring. rewrite power_2 in Ab.
  eapply is_RInt_ext; [|apply slices].
  - intros x _. cbv beta. rewrite sqrt_sqrt, power_2 by easy.
    destruct (Rle_dec (A + -1 * (x * x)) 0).
    + rewrite if_true, power_of_root, !sqrt_neg_0; lra.
    + rewrite if_false, power_of_root by lra. do 2 f_equal. ring.
  - split; [apply sqrt_pos|]. rewrite <- (sqrt_square b b0). now apply sqrt_le_1_alt.
Qed.
