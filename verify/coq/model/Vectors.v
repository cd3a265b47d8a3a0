(** * Linear algebra, for vectors and matrices whose indices run over a list *)

From Coq Require Import Classical Lia List Lra.
From Eigenproof Require Export Basics.

Definition over (L : list R) (f : R -> R) : R := fold_right Rplus 0 (map f L).

Lemma over_cons k L f : over (k :: L) f = f k + over L f.
Proof. reflexivity. Qed.

Lemma over_le L f g : (forall k, In k L -> f k <= g k) -> over L f <= over L g.
Proof. unfold over. induction L; simpl; intros; [lra | apply Rplus_le_compat; auto]. Qed.

Lemma over_ext L f g : (forall k, In k L -> f k = g k) -> over L f = over L g.
Proof. intros. unfold over. f_equal. now apply map_ext_in. Qed.

Lemma over_plus L f g : over L f + over L g = over L (fun k => f k + g k).
Proof. unfold over. induction L; simpl; lra. Qed.

Lemma over_minus L f g : over L f - over L g = over L (fun k => f k - g k).
Proof. unfold over. induction L; simpl; lra. Qed.

Lemma over_times L c f : c * over L f = over L (fun k => c * f k).
Proof. unfold over. induction L; simpl; lra. Qed.

(** Proves a linear equation between sums over one list, term by term. *)
Ltac termwise := rewrite ?over_times; repeat rewrite ?over_plus, ?over_minus; apply over_ext.

Lemma over_zero L f : (forall k, In k L -> f k = 0) -> over L f = 0.
Proof. intros H. rewrite <- (Rmult_0_l (over L f)). termwise. intros k ->%H. ring. Qed.

Lemma over_nonnegative L f : (forall k, In k L -> 0 <= f k) -> 0 <= over L f.
Proof. intros. rewrite <- (over_zero L (fun _ => 0)); auto using over_le. Qed.

Lemma over_vanishes L f :
  (forall k, In k L -> 0 <= f k) -> over L f = 0 -> forall k, In k L -> f k = 0.
Proof.
  induction L as [|j L IH]; [easy|]. rewrite over_cons. simpl. intros H zero k K.
  assert (0 <= f j /\ 0 <= over L f) by auto using over_nonnegative.
  destruct K as [<- | K]; [|apply IH; auto]; lra.
Qed.

Lemma over_single L f i :
  NoDup L -> In i L -> (forall k, In k L -> k <> i -> f k = 0) -> over L f = f i.
Proof.
  induction 1 as [|j L fresh _ IH]; [easy|]. rewrite over_cons. simpl. intros [-> | I] H.
  - rewrite over_zero; [ring|]. intros. apply H; [auto | congruence].
  - rewrite IH, (H j); auto; [ring | congruence].
Qed.

Lemma over_swap L M f :
  over L (fun i => over M (fun j => f i j)) = over M (fun j => over L (fun i => f i j)).
Proof.
  induction L as [|i L IH]; [symmetry; now apply over_zero | now rewrite over_cons, IH, over_plus].
Qed.

Definition dot (U : list R) (x y : R -> R) : R := over U (fun i => x i * y i).
Definition square (U : list R) (x : R -> R) : R := dot U x x.

Lemma dot_comm U x y : dot U x y = dot U y x.
Proof. apply over_ext. intros. ring. Qed.

Lemma square_nonnegative U x : 0 <= square U x.
Proof. apply over_nonnegative. intros. nra. Qed.

Lemma square_vanishes U x i : square U x = 0 -> In i U -> x i = 0.
Proof. intros H I. apply over_vanishes with (k := i) in H; auto; intros; nra. Qed.

Lemma square_expand U s x t y : square U (fun i => s * x i + t * y i) =
  s * s * square U x + 2 * s * t * dot U x y + t * t * square U y.
Proof. unfold square, dot. termwise. intros. ring. Qed.

Lemma cauchy_schwarz U x y : dot U x y * dot U x y <= square U x * square U y.
Proof.
  induction U as [|i U IH]; [right; reflexivity|].
  pose proof (square_nonnegative U (fun k => y i * x k + - x i * y k)) as H.
  rewrite square_expand in H. unfold square, dot in *. rewrite !over_cons. lra.
Qed.

(** Fewer homogeneous equations than unknowns have a solution other than 0. *)
Lemma underdetermined U : NoDup U -> forall E (a : R -> R -> R), (length E < length U)%nat ->
  exists c, (exists k, In k U /\ c k <> 0) /\ forall e, In e E -> dot U (a e) c = 0.
Proof.
  induction 1 as [|u U fresh _ IH]; simpl; intros E a fewer; [lia|].
  assert (extend : forall t c, exists d, d u = t /\ (forall k, In k U -> d k = c k) /\
                     forall e, dot (u :: U) (a e) d = a e u * t + dot U (a e) c).
  { intros t c. exists (fun k => if_then_else (k = u) t (c k)).
    assert (same : forall k, In k U -> if_then_else (k = u) t (c k) = c k).
    { intros. apply if_false. congruence. }
    split; [now apply if_true | split; [easy|]]. intros e. unfold dot.
    rewrite over_cons, if_true by easy. f_equal. apply over_ext. now intros k ->%same. }
  destruct (classic (exists p, In p E /\ a p u <> 0)) as [(p & P & pivot) | none].
  - destruct (IH (remove Req_EM_T p E) (fun e k => a e k - a e u / a p u * a p k))
      as (c & (k & K & nonzero) & solved).
    { pose proof (remove_length_lt Req_EM_T E p P). lia. }
    destruct (extend (- dot U (a p) c / a p u) c) as (d & _ & same & value).
    exists d. split; [exists k; rewrite same; auto|]. intros e I. rewrite value.
    destruct (Req_dec e p) as [-> | other]; [now field|].
    rewrite <- (solved e) by now apply in_in_remove.
    transitivity (dot U (a e) c - a e u / a p u * dot U (a p) c); [now field|].
    unfold dot. termwise. intros. ring.
  - destruct (extend 1 (fun _ => 0)) as (d & one & _ & value).
    exists d. split; [exists u; split; [auto | lra]|]. intros e I. rewrite value.
    unfold dot. rewrite over_zero by (intros; ring).
    destruct (Req_dec (a e u) 0); [lra | exfalso; eauto].
Qed.

Lemma all_but_one_equation U l (a : R -> R -> R) : NoDup U -> In l U ->
  exists c, 0 < square U c /\ forall e, In e U -> e <> l -> dot U (a e) c = 0.
Proof.
  intros distinct L.
  destruct (underdetermined U distinct _ a (remove_length_lt Req_EM_T U l L))
    as (c & (k & K & nonzero) & solved).
  exists c. split; [|auto using in_in_remove].
  destruct (square_nonnegative U c); [easy|]. destruct nonzero. now apply (square_vanishes U).
Qed.

(** ** Matrices *)

Definition column (V : R -> R -> R) (k i : R) : R := V i k.
Definition times (L : list R) (V : R -> R -> R) (c : R -> R) (i : R) : R := dot L (V i) c.

Lemma dot_times U L V c y : dot U y (times L V c) = dot L (times U (column V) y) c.
Proof.
  unfold times, dot, column. erewrite over_ext by (intros; apply over_times).
  rewrite over_swap. apply over_ext. intros. rewrite Rmult_comm. termwise. intros. ring.
Qed.

Definition orthonormal (U L : list R) (V : R -> R -> R) : Prop :=
  NoDup L /\
  forall i j, In i L -> In j L -> dot U (column V i) (column V j) = if_then_else (i = j) 1 0.

Lemma coordinate {U L V} c k :
  orthonormal U L V -> In k L -> times U (column V) (times L V c) k = c k.
Proof.
  intros [distinct H] K. unfold times at 1. rewrite dot_times. unfold dot at 1, times.
  rewrite (over_single L _ k), H, if_true; auto; [ring|].
  intros j J other. rewrite H, if_false; auto. ring.
Qed.

Lemma pythagoras {U L V} c : orthonormal U L V -> square U (times L V c) = square L c.
Proof.
  intros H. unfold square. rewrite dot_times. apply over_ext. intros. now rewrite coordinate.
Qed.

Lemma bessel {U L V} x : orthonormal U L V -> square L (times U (column V) x) <= square U x.
Proof.
  intros H. set (c := times U (column V) x).
  pose proof (square_nonnegative U (fun i => 1 * x i + -1 * times L V c i)) as positive.
  rewrite square_expand, pythagoras, dot_times in positive by easy.
  fold c (square L c) in positive. lra.
Qed.

(** The matrix V diag(mu) V^T. *)
Definition spectral (L : list R) (V : R -> R -> R) (mu : R -> R) (i j : R) : R :=
  over L (fun k => V i k * V j k * mu k).

Lemma spectral_symmetric L V mu i j : spectral L V mu i j = spectral L V mu j i.
Proof. apply over_ext. intros. ring. Qed.

Lemma spectral_times U L V mu x i :
  times U (spectral L V mu) x i = times L V (fun k => mu k * times U (column V) x k) i.
Proof.
  transitivity (dot U x (times L V (fun k => V i k * mu k))).
  - rewrite dot_comm. apply over_ext. intros. f_equal. apply over_ext. intros. ring.
  - rewrite dot_times. apply over_ext. intros. ring.
Qed.

Lemma spectral_square {U L V} mu x : orthonormal U L V ->
  square U (times U (spectral L V mu) x) = square L (fun k => mu k * times U (column V) x k).
Proof.
  intros H. rewrite <- (pythagoras _ H). apply over_ext. intros. now rewrite spectral_times.
Qed.

Lemma spectral_bound {U L V} mu x b : orthonormal U L V ->
  (forall k, In k L -> times U (column V) x k = 0 \/ Rabs (mu k) <= b) ->
  square U (times U (spectral L V mu) x) <= b * b * square U x.
Proof.
  intros H small. rewrite spectral_square by easy.
  apply Rle_trans with (b * b * square L (times U (column V) x)).
  - unfold square, dot. rewrite over_times. apply over_le. intros k [-> | K]%small; [lra|].
    assert (mu k * mu k <= b * b) by (split_Rabs; nra). nra.
  - apply Rmult_le_compat_l; [nra | now apply bessel].
Qed.

Lemma spectral_semidefinite U L V mu x : (forall k, In k L -> 0 <= mu k) ->
  let y := times U (spectral L V mu) x in 0 <= dot U x y /\ (dot U x y = 0 -> forall i, y i = 0).
Proof.
  intros positive y. set (c := times U (column V) x).
  assert (terms : forall k, In k L -> 0 <= c k * (mu k * c k)) by (intros k K%positive; nra).
  replace (dot U x y) with (dot L c (fun k => mu k * c k)).
  - split; [now apply over_nonnegative|]. intros zero i. unfold y. rewrite spectral_times.
    apply over_zero. intros k K. fold c.
    destruct (Rmult_integral _ _ (over_vanishes _ _ terms zero k K)) as [-> | ->]; ring.
  - unfold c at 1. rewrite <- dot_times. apply over_ext. intros. unfold y.
    now rewrite spectral_times.
Qed.
