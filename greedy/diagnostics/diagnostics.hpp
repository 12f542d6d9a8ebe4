// Turns the steps of a run into FileCheck's own messages and annotations, byte for byte.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "greedy/diagnostics/input_dump.hpp"
#include "greedy/diagnostics/message.hpp"
#include "greedy/trace.hpp"

namespace greedy {

enum class Verbosity : std::uint8_t { Errors, Matches, Everything };  ///< No flag, -v and -vv.

/// The first line of FileCheck's message for a step, without the `file:line:column: error:` in front.
[[nodiscard]] std::string headline(const semantics::Directive& directive, const Step& step, std::string_view input);

class Diagnostics {
 public:
  /// `annotating` means that an input dump will be made. Steps that are not errors then appear only in the dump.
  Diagnostics(Page& page, const semantics::CheckFile& file, const semantics::Source& input, Verbosity verbosity,
              bool annotating)
      : page_(page), file_(file), input_(input), verbosity_(verbosity), annotating_(annotating) {}

  void observe(const Step& step, const semantics::Bindings& bindings);

  [[nodiscard]] const std::vector<Annotation>& annotations() const { return annotations_; }

 private:
  struct Note {
    semantics::Span span;
    std::string text;
  };

  [[nodiscard]] bool is_wanted(const Step& step) const;
  void match(const Step& step, const semantics::Bindings& bindings);
  void no_match(const Step& step, const semantics::Bindings& bindings);
  void wrong_line(const Step& step);
  [[nodiscard]] std::vector<Note> captures(const Step& step) const;
  [[nodiscard]] std::vector<Note> values(const Step& step, semantics::Offset at,
                                         const semantics::Bindings& bindings) const;
  void annotate(Annotation::Kind kind, const Step& step, semantics::Span span, std::string note = {});
  void reclassify(Annotation::Kind kind, const Step& step);
  void write_headline(const Step& step);
  void write_note(semantics::Span span, std::string_view text);

  Page& page_;
  const semantics::CheckFile& file_;
  const semantics::Source& input_;
  Verbosity verbosity_;
  bool annotating_;
  std::vector<Annotation> annotations_;
};

}  // namespace greedy
