(** * What the certificates of the rule [decide] are made of *)

From Coq Require Export Lra.
From Eigenproof Require Export Basics.
