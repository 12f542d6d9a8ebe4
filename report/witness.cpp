#include "report/witness.hpp"

#include <fmt/format.h>

#include <array>

#include "report/style.hpp"

namespace report {
namespace {

struct SlipWords {
  std::string_view name;
  std::string_view sentence;  ///< It may refer to the output's line, and to the text.
};

SlipWords words_for(checks::Slip::Kind kind) {
  constexpr std::array<SlipWords, 9> words{
      {{"changed", "This would now pass as output line {0}: {1}."},
       {"swapped", "This would now pass as output line {0}: {1}."},
       {"dropped", "The output would now pass without line {0}, {1}."},
       {"doubled", "The output would now pass with {1} twice, above its line {0}."},
       {"inserted", "The output would now pass with another line, such as {1}, above its line {0}."},
       {"restored", "Output line {0} would still pass in its old form, {1}."},
       {"returned", "The output would pass both with and without a line for {1}, above its line {0}."},
       {"forbidden", "Output line {0} was forbidden, and now passes: {1}."},
       {"old-output", "The old output would still pass too."}}};
  return kind == checks::Slip::Kind::Unknown
             ? SlipWords{"unknown",
                         "The old output could not be inferred, so the new checks were not compared with the old."}
             : words.at(static_cast<std::size_t>(kind));
}

}  // namespace

std::string quoted_line(std::string_view line) {
  constexpr std::size_t longest = 160;
  return "`" + abridged(line, longest) + "`";
}

std::string describe(const checks::Witness& witness) {
  return fmt::format(fmt::runtime(words_for(witness.slip.kind).sentence), witness.slip.line.value(),
                     quoted_line(witness.shown));
}

json::Json json::witness_of(const checks::Witness& witness) {
  return {{"slip", words_for(witness.slip.kind).name},
          {"check_line", witness.check.value()},
          {"input_line", witness.slip.line.value()},
          {"text", witness.shown},
          {"message", describe(witness)}};
}

}  // namespace report
