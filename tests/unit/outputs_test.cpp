#include <doctest/doctest.h>

#include "outputs/reading.hpp"

namespace {

using Form = outputs::Heading::Form;

/// A letter for each word, in the order of outputs::Role: Result, Value, Block, reGister, Symbol, Metadata, Opcode,
/// Number and Text.
std::string roles_of(std::string_view text, const std::vector<outputs::Token>& tokens) {
  std::string letters;
  for (const outputs::Token& token : tokens) {
    if (outputs::has_word_byte(slice(text, token.span)))
      letters += std::string_view{"RVBGSMONT"}[static_cast<std::size_t>(token.role)];
  }
  return letters;
}

TEST_CASE("a line's form gives each word its role") {
  struct Row {
    std::string_view line, roles, opcode, subject;
  };
  constexpr Row rows[] = {
      {"  %s = add nsw i32 %a, 1, !dbg !7", "ROTTVNTM", "add", "%s"},
      {"  %r = tail call float @f(float 1.000000e-03)", "RTOTSTN", "call", "%r"},
      {"%0, %1 = vector.split %arg0 : f32", "RROVT", "vector.split", ""},
      {"scf.for %i = %c0 to %n {", "OVVTV", "scf.for", ""},
      {"^bb1(%x: i32):", "BVT", "", ""},
      {"loop.body:  ; preds = %entry", "BTV", "", "loop.body"},
      {"@g = global i32 0", "SOTN", "global", "@g"},
      {"attributes #0 = { nounwind }", "TMO", "nounwind", "#0"},
      {"\tadd w8, w9, #16", "OGGN", "add", ""},
      {"r2 = add(r1,#4)", "GOGN", "add", "r2"},
      {"dead %1:gpr32 = frame-setup COPY $w0", "TRGTTOG", "COPY", ""},
      {"size = 4", "ON", "size", "size"},
      {"error: no such name", "OTTT", "error", "error"},
      {"", "", "", ""},
  };
  for (const Row& row : rows) {
    CAPTURE(row.line);
    CHECK(roles_of(row.line, outputs::read_line(row.line)) == row.roles);
    CHECK(outputs::opcode_of(row.line) == row.opcode);
    CHECK(outputs::subject_of(row.line) == row.subject);
  }
}

TEST_CASE("the whole output tells values from types, blocks, registers and immediates") {
  struct Row {
    std::string_view format, above, line, below, roles;
  };
  constexpr Row rows[] = {
      {"ir", "%T = type { i8 }\ndefine void @f(ptr %p) {\n", "  %v = load %T, ptr %p", "\n}\n", "ROTTV"},
      {"ir", "define void @f() {\n", "  br label %exit", "\nexit:\n  ret void\n}\n", "OTB"},
      {"ir", "define void @f() {\n", "  call void @g() #0, !range !1", "\n}\nattributes #0 = { cold }\n!1 = !{}\n",
       "OTSMTM"},
      {"mlir", "#map = affine_map<() -> ()>\nfunc.func @f(%arg0: i8) {\n", "  affine.apply #map(%arg0), #other",
       "\n}\n", "OMVT"},
      {"asm", "\t.type f,@function\nf:\n", "\tmovl %edi, %eax", "\n.Lfunc_end0:\n", "OGG"},
      {"text", "%0 = load\n", "store %0, #16", "\n", "OVN"},
      {"text", "", "mov %eax, 1", "\n", "OGN"},
  };
  for (const Row& row : rows) {
    CAPTURE(row.line);
    const std::string output = std::string{row.above}.append(row.line).append(row.below);
    const outputs::Reading reading{output};
    const semantics::Offset begin{row.above.size()};
    CHECK(reading.format().name == row.format);
    CHECK(roles_of(output, reading.tokens_on({begin, begin + row.line.size()})) == row.roles);
  }
}

TEST_CASE("a pattern is a function's heading, whatever the words in it contain") {
  struct Row {
    std::string_view pattern;
    std::optional<Form> form;
    std::string_view name;
  };
  constexpr Row rows[] = {
      {"define x86_stdcallcc void @gone(", Form::Keyword, "gone"},
      {"define {{[^@]+}}@testBB(", Form::Keyword, "testBB"},
      {"define{{.*}}void @\"a b\"(", Form::Keyword, "a b"},
      {"define {{.*}} @[[NAME:.*]](", Form::Keyword, ""},
      {"llvm.func @recall(", Form::Keyword, "recall"},
      {"sym_name = \"f\"", Form::Keyword, "f"},
      {"name: f", Form::Keyword, "f"},
      {"# -- Begin function f", Form::Keyword, "f"},
      {".visible .entry f(", Form::Keyword, "f"},
      {"Printing analysis 'X' for function 'f':", Form::Keyword, "f"},
      {"{{^}}testBB:", Form::Label, "testBB"},
      {"{{_?}}f: # @f", Form::Label, "f"},
      {"x86_fastcallcc void @f(", Form::Symbol, "f"},
      {"f", Form::Word, "f"},
      {"tail call void @f(", {}, ""},
      {"func.call @f(", {}, ""},
      {"declare void @f(", {}, ""},
      {"@g = global", {}, ""},
      {".LBB0_1:", {}, ""},
      {"^bb1:", {}, ""},
      {"some function here", {}, ""},
  };
  for (const Row& row : rows) {
    CAPTURE(row.pattern);
    const std::optional<outputs::Heading> heading = outputs::heading_in(row.pattern);
    CHECK((heading ? std::optional{heading->form} : std::nullopt) == row.form);
    CHECK((heading ? heading->name : "") == row.name);
  }
}

}  // namespace
