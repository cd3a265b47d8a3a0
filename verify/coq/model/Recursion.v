(** * Induction over the integers, and sums and products by recursion *)

From Coq Require Import FinFun Lia List Lra Permutation.
From Eigenproof Require Export Basics.

Lemma integer_induction (P : R -> Prop) {start} : integer start ->
  P start /\ (forall n, integer n -> start <= n /\ P n -> P (n + 1)) ->
  forall n, integer n -> start <= n -> P n.
Proof.
  intros [s ->] [base step] n [k ->] beyond%le_IZR. pattern k.
  apply Zlt_lower_bound_ind with s; auto.
  intros j IH H. destruct (Z.eq_dec j s) as [->|]; auto.
  replace j with (j - 1 + 1)%Z by lia. rewrite plus_IZR.
  apply step; [apply integer_number | split; [apply IZR_le | apply IH]; lia].
Qed.

Lemma integer_INR n : integer (INR n).
Proof. rewrite INR_IZR_INZ. apply integer_number. Qed.

Lemma integer_is_natural x : integer x -> 0 <= x -> exists n, x = INR n.
Proof. intros [k ->] H%le_IZR. exists (Z.to_nat k). now rewrite INR_IZR_INZ, Z2Nat.id. Qed.

Lemma integer_gap {x y} : integer x -> integer y -> x < y -> x + 1 <= y.
Proof. intros [a ->] [b ->] H%lt_IZR. rewrite <- plus_IZR. apply IZR_le. lia. Qed.

Lemma range_empty {m n} : integer m -> integer n -> n < m -> range m n = nil.
Proof.
  intros [a ->] [b ->] H%lt_IZR. unfold range. rewrite !Int_part_IZR.
  now replace (Z.to_nat _) with O by lia.
Qed.

Lemma range_last {m n} : integer m -> integer n -> m <= n ->
  range m n = range m (-1 + n) ++ n :: nil.
Proof.
  intros [a ->] [b ->] H%le_IZR. unfold range. rewrite <- plus_IZR, !Int_part_IZR.
  replace (Z.to_nat (b - a + 1)) with (S (Z.to_nat (-1 + b - a + 1))) by lia.
  rewrite seq_S, map_app. cbn [map]. do 3 f_equal. lia.
Qed.

Lemma range_naturals n : range 0 (-1 + INR n) = map INR (seq 0 n).
Proof.
  unfold range. rewrite INR_IZR_INZ, <- plus_IZR, !Int_part_IZR.
  replace (Z.to_nat _) with n by lia. apply map_ext. intros. now rewrite INR_IZR_INZ.
Qed.

Lemma in_range {m n} x : integer m -> integer n -> In x (range m n) <-> integer x /\ m <= x <= n.
Proof.
  intros [a ->] [b ->]. unfold range. rewrite !Int_part_IZR, in_map_iff. split.
  - intros (k & <- & H%in_seq). split; [apply integer_number | split; apply IZR_le; lia].
  - intros ([k ->] & low%le_IZR & high%le_IZR). exists (Z.to_nat (k - a)).
    rewrite in_seq. split; [f_equal|]; lia.
Qed.

Lemma range_distinct m n : NoDup (range m n).
Proof. apply Injective_map_NoDup; [intros i j H%eq_IZR; lia | apply seq_NoDup]. Qed.

Lemma sum_empty f {m n} : integer m -> integer n -> n < m -> sum f m n = 0.
Proof. intros. unfold sum. now rewrite range_empty. Qed.

Lemma sum_last f {m n} : integer m -> integer n -> m <= n -> sum f m n = sum f m (-1 + n) + f n.
Proof.
  intros. unfold sum. rewrite range_last by easy.
  induction (range m (-1 + n)) as [|x l IH]; simpl; rewrite ?IH; ring.
Qed.

Lemma product_empty f {m n} : integer m -> integer n -> n < m -> product f m n = 1.
Proof. intros. unfold product. now rewrite range_empty. Qed.

Lemma product_last f {m n} : integer m -> integer n -> m <= n ->
  product f m n = product f m (-1 + n) * f n.
Proof.
  intros. unfold product. rewrite range_last by easy.
  induction (range m (-1 + n)) as [|x l IH]; simpl; rewrite ?IH; ring.
Qed.

Lemma sum_permuted f p m n :
  Permutation (map p (range m n)) (range m n) -> sum (fun j => f (p j)) m n = sum f m n.
Proof.
  unfold sum. rewrite <- (map_map p f). generalize (map p (range m n)). induction 1; simpl; lra.
Qed.
