#include "oracle/explain.hpp"

#include "cli/commands.hpp"
#include "cli/pair_command.hpp"
#include "cli/render/json.hpp"
#include "cli/render/text.hpp"

namespace cli {

int explain(const Invocation& invocation) {
  constexpr std::string_view summary =
      "Says why FileCheck fails. A pitfall is a failure of its greedy search, on input that meets every check.\n"
      "A mismatch is input that no way of matching could accept. The exit status is FileCheck's.\n\n"
      "example: opt -S test.ll | whycheck explain test.ll --check-prefix=FAST\n";
  TextOptions options;
  const auto run = [&](const Request& request) {
    const Pair& pair = request.pair;
    const oracle::Explanation explanation = oracle::explain(pair.file(), pair.input().text(), request.deadline());
    options.style = request.style;
    emit(request.format == Format::Json ? json::render(pair, explanation) : render_text(pair, explanation, options));
    return explanation.verdict == oracle::Verdict::Pass ? status::success : status::failure;
  };
  return run_on_pair(invocation, {summary, {options.all_flag()}, run});
}

}  // namespace cli
