(** * The first facts about the operations of Logic.v *)

From Coq Require Import ClassicalEpsilon List Lra Lia.
From Eigenproof Require Export Logic.

Lemma if_true (P : Prop) a b : P -> if_then_else P a b = a.
Proof. unfold if_then_else. destruct excluded_middle_informative; tauto. Qed.

Lemma if_false (P : Prop) a b : ~ P -> if_then_else P a b = b.
Proof. unfold if_then_else. destruct excluded_middle_informative; tauto. Qed.

Lemma the_spec (P : R -> Prop) : (exists x, P x) -> P (the P).
Proof.
  unfold the. destruct excluded_middle_informative; [intros _; apply proj2_sig | tauto].
Qed.

(** ** Integers *)

Lemma Int_part_IZR k : Int_part (IZR k) = k.
Proof. unfold Int_part. rewrite <- (tech_up (IZR k) (k + 1)); rewrite ?plus_IZR; lia || lra. Qed.

Lemma floor_bounds x : floor x <= x < floor x + 1.
Proof. unfold floor. destruct (base_Int_part x). lra. Qed.

Lemma integer_number k : integer (IZR k).
Proof. now exists k. Qed.

Lemma integer_floor x : integer (floor x).
Proof. apply integer_number. Qed.

Lemma integer_add {x y} : integer x -> integer y -> integer (x + y).
Proof. intros [a ->] [b ->]. rewrite <- plus_IZR. apply integer_number. Qed.

Lemma integer_mul {x y} : integer x -> integer y -> integer (x * y).
Proof. intros [a ->] [b ->]. rewrite <- mult_IZR. apply integer_number. Qed.

Lemma integer_opp {x} : integer x -> integer (- x).
Proof. intros [a ->]. rewrite <- opp_IZR. apply integer_number. Qed.

Lemma integer_abs {x} : integer x -> integer (Rabs x).
Proof. intros [a ->]. rewrite <- abs_IZR. apply integer_number. Qed.

Lemma integer_if P {x y} : integer x -> integer y -> integer (if_then_else P x y).
Proof. unfold if_then_else. now destruct excluded_middle_informative. Qed.

(** ** Powers *)

Lemma power_positive x y : 0 < x -> x ** y = exp (y * ln x).
Proof. apply if_true. Qed.

Lemma power_IZR x k : x ** IZR k = powerRZ x k.
Proof.
  destruct (Rlt_dec 0 x).
  - now rewrite power_positive, powerRZ_Rpower.
  - unfold power. rewrite if_false, if_true, Int_part_IZR; auto using integer_number.
Qed.

Lemma power_off_domain x y : x <= 0 -> ~ integer y -> x ** y = 0.
Proof. intros. unfold power. rewrite !if_false; auto; lra. Qed.

Lemma power_0 x : x ** 0 = 1.
Proof. apply power_IZR. Qed.

Lemma power_1 x : x ** 1 = x.
Proof. rewrite power_IZR. simpl. ring. Qed.

Lemma power_minus_1 x : x ** (-1) = / x.
Proof. rewrite power_IZR. simpl. f_equal. ring. Qed.

Lemma power_of_0 y : y <> 0 -> 0 ** y = 0.
Proof.
  intros H. destruct (classic (integer y)) as [[k ->]|]; [|apply power_off_domain; auto; lra].
  rewrite power_IZR. destruct k; [easy|..]; simpl; rewrite pow_i, ?Rinv_0; auto; lia.
Qed.

Lemma integer_power {x} n : integer x -> integer (x ** IZR (Zpos n)).
Proof. intros [a ->]. rewrite power_IZR. simpl. rewrite pow_IZR. apply integer_number. Qed.

(** ** Sums and products *)

Lemma range_integer low high x : In x (range low high) -> integer x.
Proof. intros [k [<- _]]%in_map_iff. apply integer_number. Qed.

Lemma sum_ext f g a b : (forall j, integer j -> f j = g j) -> sum f a b = sum g a b.
Proof. intros H. unfold sum. f_equal. apply map_ext_in. eauto using range_integer. Qed.

Lemma product_ext f g a b : (forall j, integer j -> f j = g j) -> product f a b = product g a b.
Proof. intros H. unfold product. f_equal. apply map_ext_in. eauto using range_integer. Qed.

Lemma sum_linear c f g a b : sum (fun j => c * f j + g j) a b = c * sum f a b + sum g a b.
Proof. unfold sum. induction (range a b) as [|x l IH]; simpl; rewrite ?IH; ring. Qed.

Lemma sum_zero a b : sum (fun _ => 0) a b = 0.
Proof. unfold sum. induction (range a b); simpl; lra. Qed.

Lemma integer_sum f a b : (forall j, integer j -> integer (f j)) -> integer (sum f a b).
Proof.
  intros H. unfold sum. generalize (range_integer a b).
  induction (range a b); simpl; intros; auto 6 using integer_number, integer_add.
Qed.

Lemma integer_product f a b : (forall j, integer j -> integer (f j)) -> integer (product f a b).
Proof.
  intros H. unfold product. generalize (range_integer a b).
  induction (range a b); simpl; intros; auto 6 using integer_number, integer_mul.
Qed.

(** Two generated terms that are meant to be equal differ only in their abbreviations, so the
    kernel should unfold these last. *)
Global Strategy 1000
  [integer floor if_then_else power arcsin sum product has_limit limit has_tail_limit tail_limit
   has_sequence_limit sequence_limit has_derivative derivative has_integral integral
   IZR Rdiv Rle Rabs exp ln sin cos atan PI].
