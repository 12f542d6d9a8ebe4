// docs/semantics.md has the same statements, with the reasons why they are true.
#include "theorems/generated_checks.hpp"
#include "theorems/theorems.hpp"

namespace theorems {
namespace {

using enum oracle::Feature;

oracle::Features simple_language() { return {Next, Same, Empty, Not, Dag, Label, ImplicitNot, Regex, Capture, Split}; }

oracle::Features whole_language() {
  oracle::Features all = simple_language();
  all.insert({Anchor, Newline, Cr, DagRedefine});
  return all;
}

std::vector<Hypothesis> classic_pitfalls() {
  return {{"next", "With a NEXT", {Next}, oracle::Cause::Kind::Next},
          {"not", "With a NOT", {Not}, oracle::Cause::Kind::Not},
          {"dag", "With DAGs", {Dag}, oracle::Cause::Kind::Dag},
          {"regex", "With a regex", {Regex}, oracle::Cause::Kind::Regex}};
}

Theorem soundness() {
  return {"Theorem",
          "12.4.9",
          "greedy is sound",
          "If FileCheck passes, its matches are an assignment, provided that no DAG both reads and redefines a "
          "variable. If also no regex has an anchor or takes a line break, and the input has no lone CR, then each "
          "pattern has a match in the input as a whole, and NEXT and SAME go by line numbers.",
          {{"worked-example", oracle::Verdict::Pass, "the verifier accepts FileCheck's matches"}},
          greedy_is_sound,
          simple_language(),
          {},
          {{"dag-redefine", "With a DAG that reads and redefines a variable", {DagRedefine}},
           {"anchor", "With an anchor", {Anchor}},
           {"newline", "With a regex that takes a line break", {Newline}},
           {"cr", "With a lone CR in the input", {Cr}}}};
}

Theorem completeness() {
  std::vector<Hypothesis> hypotheses = classic_pitfalls();
  hypotheses.insert(
      hypotheses.end(),
      {{"same", "With a SAME", {Same}, oracle::Cause::Kind::Same},
       {"empty", "With an EMPTY", {Empty}, oracle::Cause::Kind::Next},
       {"label", "With a label", {Label}, oracle::Cause::Kind::Label},
       {"capture", "With a variable", {Capture}, oracle::Cause::Kind::Capture},
       {"split", "With a capture that can be split in two ways", {Regex, Capture, Split}, oracle::Cause::Kind::Capture},
       {"implicit-not", "With --implicit-check-not", {ImplicitNot}, oracle::Cause::Kind::Not}});
  return {"Theorem",
          "12.4.10",
          "greedy is complete for literal chains",
          "If every directive is a CHECK or a COUNT with a literal pattern, and there is no --implicit-check-not, then "
          "FileCheck passes exactly when the checks hold.",
          {{"literal-chain", oracle::Verdict::Pass, "taking the first match each time costs nothing"}},
          greedy_is_complete,
          {},
          {},
          std::move(hypotheses)};
}

Theorem where_greedy_loses() {
  return {"Proposition",
          "12.4.11",
          "where greedy loses",
          "NEXT, NOT, DAG and regexes each break Theorem 12.4.10: with any one of them, FileCheck can fail on an input "
          "that meets every check.",
          {{"next", oracle::Verdict::Pitfall, "the first match is not the one that the NEXT follows"},
           {"not", oracle::Verdict::Pitfall, "the first match leaves forbidden text in the gap"},
           {"dag", oracle::Verdict::Pitfall, "one DAG takes the text that another needs"},
           {"regex", oracle::Verdict::Pitfall, "the longest match takes what comes next"}},
          greedy_is_complete,
          {},
          {},
          classic_pitfalls(),
          true};
}

Theorem dag_order() {
  return {"Theorem",
          "12.4.12",
          "a NOT orders DAGs",
          "If FileCheck passes and a written NOT lies between two DAGs, each match of the second group starts at or "
          "after the end of the first group, even if the NOT's text never occurs.",
          {{"dag-pair", oracle::Verdict::Pass, "two DAGs match in either order"},
           {"dag-pair-split", oracle::Verdict::Mismatch, "with a NOT between them, the same input fails"}},
          not_orders_dags,
          whole_language(),
          {"-DAG", "-DAG", "-NOT"},
          {{"touching", "With \"after\" in place of \"at or after\"", {}, std::nullopt, Misreading::StrictlyAfter},
           {"implicit-not",
            "With an implicit NOT in place of a written one",
            {},
            std::nullopt,
            Misreading::ImplicitNotSplits}}};
}

Theorem labels() {
  return {
      "Proposition",
      "12.4.13",
      "labels confine and recover",
      "Each search stays between the end of the label above it and the end of the label below it. A failure in one "
      "block does not stop the next. A missing label stops the run, before the block that it closes is checked.",
      {{"two-blocks", oracle::Verdict::Mismatch, "neither function can borrow from the other, and both are reported"}},
      labels_confine_and_recover,
      whole_language(),
      {"-LABEL"},
      {{"label-text", "With a block that ends where its label starts", {}, std::nullopt, Misreading::LabelTextIsSafe},
       {"missing-label",
        "With the block above a missing label taken as checked",
        {},
        std::nullopt,
        Misreading::EveryBlockIsChecked}}};
}

Theorem generated_checks() {
  return {.kind = "Theorem",
          .number = "12.4.14",
          .title = "generated checks are strict",
          .statement =
              "The checks that `whycheck update` makes from a function pass on it, and on any consistent renaming of "
              "its values that puts no comma or parenthesis in a name. They fail on any other change to its body, "
              "provided that "
              "it gives no two values one name, leaves one name before each `=`, and is more than a change in the "
              "width of blanks.",
          .examples = {{"generated-loose", oracle::Verdict::Pass,
                        "the textbook's generator makes checks that accept 17 for 1"},
                       {"generated-strict", oracle::Verdict::Mismatch, "ours do not"}},
          .hypotheses = {{"lesson", "With the textbook's generator"},
                         {"blanks", "With wider blanks in a string"},
                         {"malformed", "With two words before an `=`"}},
          .own_experiment = test_generated_checks,
          .own_small_cases = "every change of one word or line in 43 small functions",
          .remark =
              "The textbook claims this for the simpler generator of Algorithm 12.4.8, and there it is refuted. The "
              "first case below has that generator's checks for a function that adds 1. They pass on a valid function "
              "that adds 17."};
}

}  // namespace

std::vector<Theorem> all_theorems() {
  return {soundness(), completeness(), where_greedy_loses(), dag_order(), labels(), generated_checks()};
}

}  // namespace theorems
