(** * The cited theorems on matrices *)

From Coq Require Import List Lra.
From Eigenproof Require Import Textbook Vectors.
From Eigenproof Require Stated.

Definition indices (N : R) : list R := range 0 (-1 + N).

Lemma in_indices {N} i : integer N -> In i (indices N) <-> integer i /\ 0 <= i < N.
Proof.
  intros H. unfold indices. rewrite in_range; auto using integer_add, integer_number.
  split; intros (I & low & high); [|apply (integer_gap I H) in high]; split; auto; lra.
Qed.

Lemma all_indices {N} {P : R -> Prop} : integer N ->
  (forall i, integer i -> 0 <= i < N -> P i) -> forall i, In i (indices N) -> P i.
Proof. intros H all i []%in_indices; auto. Qed.

Lemma all_pairs {N} {P : R -> R -> Prop} : integer N ->
  (forall i, integer i -> forall j, integer j -> 0 <= i /\ i < N /\ 0 <= j /\ j < N -> P i j) ->
  forall i j, In i (indices N) -> In j (indices N) -> P i j.
Proof. intros H all i j []%in_indices []%in_indices; auto. apply all; tauto. Qed.

(** ** Eigenvectors *)

Lemma eigenvectors_independent U (H V : R -> R -> R) mu L : NoDup L ->
  (forall a, In a L -> 0 < square U (V a)) ->
  (forall a n, In a L -> In n U -> dot U (H n) (V a) = V a n * mu a) ->
  (forall a b, In a L -> In b L -> mu a = mu b -> a = b) ->
  forall c, (forall n, In n U -> times L (column V) c n = 0) -> forall a, In a L -> c a = 0.
Proof.
  induction 1 as [|b L fresh _ IH]; [easy|]. intros nonzero eigen distinct c zero.
  assert (others : forall a, In a L -> c a = 0).
  { intros a A. assert (mu a <> mu b) by (intros ->%distinct; simpl; auto).
    enough ((mu a - mu b) * c a = 0) by nra.
    apply IH with (c := fun a => (mu a - mu b) * c a); auto using in_cons. intros n N.
    transitivity (dot U (H n) (times (b :: L) (column V) c) - mu b * times (b :: L) (column V) c n).
    - rewrite dot_times. transitivity (times (b :: L) (column V) (fun a => (mu a - mu b) * c a) n).
      + unfold times, dot. rewrite over_cons. ring.
      + unfold times, dot at 1 2 4. termwise. intros k K.
        change (column (column V) k) with (V k). rewrite dot_comm, eigen by easy. unfold column.
        ring.
    - unfold dot. rewrite zero, over_zero; [ring | intros k ->%zero; ring | easy]. }
  intros a [<- | A]; auto. specialize (nonzero b (in_eq b L)).
  enough (c b * square U (V b) = 0) by nra. unfold square, dot. rewrite over_times.
  apply over_zero. intros n N%zero. unfold times, dot, column in N.
  rewrite over_cons, over_zero, Rplus_0_r in N; [|intros k ->%others; ring].
  destruct (Rmult_integral _ _ N) as [-> | ->]; ring.
Qed.

Lemma eigenvectors_span_holds : Stated.eigenvectors_span.
Proof.
  intros H V mu v N i whole I (nonzero & eigen & distinct & orthogonal & inside).
  set (U := indices N). assert (once : NoDup U) by apply range_distinct.
  assert (member : In i U) by now apply in_indices.
  destruct (all_but_one_equation U i (column V) once member) as (c & C & solved).
  assert (product : v i * times U (column V) c i = 0).
  { rewrite <- (over_single U (fun n => v n * times U (column V) c n) i); auto.
    - fold (dot U v (times U (column V) c)). rewrite dot_times. apply over_zero.
      intros a A. apply Rmult_eq_0_compat_r, (all_indices whole orthogonal a A).
    - intros. now apply Rmult_eq_0_compat_l, solved. }
  destruct (Rmult_integral _ _ product) as [|last]; [easy|].
  enough (square U c = 0) by lra. apply over_zero. intros k K. apply Rmult_eq_0_compat_l.
  apply (eigenvectors_independent U H V mu U); auto.
  - intros a A. apply (Rlt_le_trans _ _ _ (all_indices whole nonzero a A)), (over_le U).
    intros. rewrite power_2. lra.
  - intros a n A. exact (all_indices whole (all_indices whole eigen a A) n).
  - intros a b [A ?]%in_indices [B ?]%in_indices same; auto.
    destruct (Rtotal_order a b) as [|[|]];
      [destruct (distinct a A b B) | | destruct (distinct b B a A)]; lra.
  - intros n ?. destruct (Req_dec n i) as [->|]; [easy | now apply solved].
Qed.

(** ** The square root *)

(** With D = S - T, the trace of D (SD + DT) is 0, and is a sum of values of the forms S and T. *)
Lemma unique_square_root_holds : Stated.unique_square_root.
Proof.
  intros A C mu nu N m n whole M N' (Mu & Nu & same).
  set (U := indices N). set (S := spectral (indices m) A mu). set (T := spectral (indices n) C nu).
  set (D i j := S i j - T i j). set (P i := times U S (D i)). set (Q i := times U T (D i)).
  assert (opposite : forall i j, In i U -> In j U -> P i j + Q j i = 0).
  { intros i j I J. rewrite <- (Rminus_diag_eq _ _ (all_pairs whole same i j I J)).
    change (P i j + Q j i = dot U (S i) (column S j) - dot U (T i) (column T j)).
    unfold P, Q, times, dot, D, column. termwise. intros k _.
    unfold S, T. rewrite !(spectral_symmetric _ _ _ k j). ring. }
  assert (trace : over U (fun i => dot U (D i) (P i) + dot U (D i) (Q i)) = 0).
  { rewrite <- over_plus. unfold dot. rewrite (over_swap U U (fun i j => D i j * Q i j)), over_plus.
    apply over_zero. intros i I. rewrite over_plus. apply over_zero. intros j J.
    replace (D j i) with (D i j) by (unfold D; f_equal; apply spectral_symmetric).
    rewrite <- Rmult_plus_distr_l, opposite by easy. ring. }
  pose proof (fun i => spectral_semidefinite U _ A mu (D i) (all_indices M Mu)) as formS.
  pose proof (fun i => spectral_semidefinite U _ C nu (D i) (all_indices N' Nu)) as formT.
  cbv zeta in formS, formT. fold S T in formS, formT.
  intros i I j J inside. apply Rminus_diag_uniq, (square_vanishes U (D i) j);
    [|apply in_indices; tauto].
  apply over_vanishes with (k := i) in trace;
    [|intros k _; apply Rplus_le_le_0_compat; [apply formS | apply formT]
     |apply in_indices; tauto].
  destruct (formS i) as [? nullS], (formT i) as [? nullT]. transitivity (P i i - Q i i).
  - unfold P, Q, times, square, dot. termwise. intros. unfold D. ring.
  - unfold P, Q in *. rewrite nullS, nullT; lra.
Qed.

(** ** Weyl's inequalities *)

Definition descending (U : list R) (lam : R -> R) : Prop :=
  forall i j, In i U -> In j U -> i <= j -> Rabs (lam j) <= Rabs (lam i).

Definition norm_at_most (U : list R) (M : R -> R -> R) (b : R) : Prop :=
  0 <= b /\ forall x, square U (times U M x) <= b * b * square U x.

(** Some vector lies in the span of V's columns up to l, and is orthogonal to W's before l. *)
Lemma weyl_one_side U V lam W nu b l :
  orthonormal U U V -> descending U lam -> orthonormal U U W -> descending U nu ->
  norm_at_most U (fun i j => -1 * spectral U W nu i j + spectral U V lam i j) b ->
  In l U -> Rabs (lam l) <= Rabs (nu l) + b.
Proof.
  intros OV DV OW DW [B near] L.
  destruct (all_but_one_equation U l
    (fun k => times U (column V) (if Rlt_dec k l then column W k else column V k)) (proj1 OV) L)
    as (c & C & solved).
  set (x := times U V c). specialize (near x).
  set (d := times U _ x) in near. set (y := times U (spectral U W nu) x).
  assert (high : square U y <= Rabs (nu l) * Rabs (nu l) * square U x).
  { apply spectral_bound; auto. intros k K. specialize (solved k K).
    destruct Rlt_dec; [left | right; apply DW; auto; lra].
    rewrite <- dot_times in solved. apply solved. lra. }
  assert (low : Rabs (lam l) * Rabs (lam l) * square U x <= square U (fun i => 1 * y i + 1 * d i)).
  { replace (square U (fun i => 1 * y i + 1 * d i)) with (square U (times U (spectral U V lam) x)).
    - rewrite spectral_square by easy. unfold x at 1. rewrite pythagoras by easy.
      unfold square, dot.
      rewrite over_times. apply over_le. intros k K. specialize (solved k K).
      unfold x. rewrite <- (coordinate c k OV K). destruct (Rle_dec k l) as [early | late].
      + assert (lam l * lam l <= lam k * lam k) by (specialize (DV k l K L early); split_Rabs; nra).
        split_Rabs; nra.
      + destruct Rlt_dec; [lra|]. rewrite <- dot_times in solved.
        unfold times at 1 3 5 7. rewrite solved; lra.
    - apply over_ext. intros i _.
      replace (1 * y i + 1 * d i) with (times U (spectral U V lam) x i); [easy|].
      unfold y, d, times, dot. termwise. intros. ring. }
  rewrite square_expand in low. rewrite <- (pythagoras c OV) in C. fold x in C.
  pose proof (Rabs_pos (nu l)). set (s := Rabs (nu l)) in *.
  assert (dot U y d <= s * b * square U x).
  { apply Rsqr_incr_0_var; [|repeat apply Rmult_le_pos; lra].
    apply (Rle_trans _ _ _ (cauchy_schwarz U y d)).
    apply (Rle_trans _ _ _ (Rmult_le_compat _ _ _ _
             (square_nonnegative U y) (square_nonnegative U d) high near)). unfold Rsqr. lra. }
  apply Rsqr_incr_0_var; [apply (Rmult_le_reg_r _ _ _ C); unfold Rsqr|]; lra.
Qed.

Lemma weyl_both_sides U V lam W nu b l :
  orthonormal U U V -> descending U lam -> orthonormal U U W -> descending U nu ->
  norm_at_most U (fun i j => -1 * spectral U W nu i j + spectral U V lam i j) b ->
  In l U -> Rabs (-1 * Rabs (nu l) + Rabs (lam l)) <= b.
Proof.
  intros OV DV OW DW near L. pose proof (weyl_one_side U V lam W nu b l OV DV OW DW near L).
  enough (Rabs (nu l) <= Rabs (lam l) + b) by (apply Rabs_le; lra).
  apply (weyl_one_side U W nu V lam); auto. destruct near as [B near]. split; [easy|].
  intros x. eapply Rle_trans; [right | apply (near x)]. apply over_ext. intros i _.
  set (y := times U _ x i). set (z := times U _ x i). replace y with (-1 * z); [ring|].
  unfold y, z, times, dot. termwise. intros. ring.
Qed.

Lemma descending_indices {N lam} : integer N ->
  (forall i, integer i -> forall j, integer j -> 0 <= i /\ i <= j /\ j < N ->
     Rabs (lam j) <= Rabs (lam i)) -> descending (indices N) lam.
Proof. intros whole H i j []%in_indices []%in_indices ?; auto. apply H; tauto. Qed.

Lemma weyl_holds : Stated.weyl.
Proof.
  intros A V W lam nu mu N b m whole M (B & OV & DV & OW & DW & difference & OA & small) l L inside.
  apply (weyl_both_sides (indices N) V lam W nu b l
           (conj (range_distinct _ _) (all_pairs whole OV)) (descending_indices whole DV)
           (conj (range_distinct _ _) (all_pairs whole OW)) (descending_indices whole DW));
    [|now apply in_indices].
  split; [easy|]. intros x.
  eapply Rle_trans; [right | apply (@spectral_bound (indices N) (indices m) A mu x b)].
  - apply over_ext. intros i I. f_equal; apply over_ext; intros j J; f_equal;
      exact (all_pairs whole difference i j I J).
  - exact (conj (range_distinct _ _) (all_pairs M OA)).
  - right. now apply (all_indices M small).
Qed.

Lemma frobenius U M b :
  over U (fun i => over U (fun j => M i j ** 2)) ** (1 / 2) <= b -> norm_at_most U M b.
Proof.
  rewrite (over_ext U _ (fun i => square U (M i)))
    by (intros; apply over_ext; intros; apply power_2).
  set (F := over U _).
  assert (positive : 0 <= F) by (apply over_nonnegative; auto using square_nonnegative).
  rewrite power_half by easy. intros H. pose proof (sqrt_pos F). pose proof (sqrt_sqrt F positive).
  split; [lra|]. intros x. apply Rle_trans with (square U x * F).
  - unfold F. rewrite over_times. apply over_le. intros. rewrite (Rmult_comm (square U x)).
    apply cauchy_schwarz.
  - pose proof (square_nonnegative U x). assert (F <= b * b) by nra. nra.
Qed.

Lemma weyl_by_entries_holds : Stated.weyl_by_entries.
Proof.
  intros V W lam nu N b whole (OV & DV & OW & DW & small) l L inside.
  apply (weyl_both_sides (indices N) V lam W nu b l
           (conj (range_distinct _ _) (all_pairs whole OV)) (descending_indices whole DV)
           (conj (range_distinct _ _) (all_pairs whole OW)) (descending_indices whole DW));
    [exact (frobenius _ _ _ small) | now apply in_indices].
Qed.
