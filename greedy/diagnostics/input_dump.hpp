// --dump-input: the input with the searches marked under its lines.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "greedy/diagnostics/message.hpp"
#include "semantics/check_file.hpp"

namespace greedy {

struct Annotation {
  enum class Kind : std::uint8_t { Expected, Excluded, WrongLine, Discarded, Absent, Missing, Invalid, Intended };

  Kind kind = Kind::Expected;
  semantics::DirectiveId directive;
  semantics::Span span;
  std::string note;  ///< If not empty, printed instead of the usual note for `kind`.
};

/// The values of --dump-input-filter. Each shows more lines than the one before.
enum class DumpFilter : std::uint8_t { Error, Annotation, AnnotationFull, All };

struct DumpOptions {
  DumpFilter filter = DumpFilter::Error;
  std::uint32_t context = 5;
  bool verbose = false;  ///< Text outside good matches is highlighted.
  std::uint32_t least_label_width = 0;
};

void write_input_dump(Page& page, const semantics::CheckFile& file, const semantics::Source& input,
                      std::span<const Annotation> annotations, const DumpOptions& options);

/// What --dump-input=help prints.
void write_dump_help(Page& page);

}  // namespace greedy
