#include "checks/generate/filters.hpp"

#include <algorithm>
#include <boost/regex.hpp>

#include "checks/user_error.hpp"

namespace checks::generate {
namespace {

/// The regexes are in Perl's syntax, which is nearly that of Python, in which LLVM's scripts take theirs.
class Regexes {
 public:
  explicit Regexes(const std::vector<std::string>& sources) {
    for (const std::string& source : sources) {
      try {
        regexes_.emplace_back(source);
      } catch (const boost::regex_error&) {
        throw UserError("the filter '" + source + "' is not a valid regex", "usage");
      }
    }
  }

  [[nodiscard]] bool match(std::string_view line) const try {
    return std::ranges::any_of(regexes_, [&](const boost::regex& regex) {
      return boost::regex_search(line.data(), line.data() + line.size(), regex);
    });
  } catch (const std::runtime_error&) {
    throw UserError("a filter needs too much backtracking", "limit");
  }

 private:
  std::vector<boost::regex> regexes_;
};

}  // namespace

void apply_filters(const Options& options, std::vector<outputs::Part>& parts) {
  using Kind = outputs::Part::Kind;
  if (!options.has_filters()) return;
  const Regexes wanted{options.filters};
  const Regexes unwanted{options.filters_out};
  const Regexes last{options.filters_out_after};
  for (outputs::Part& part : parts) {
    if (part.kind != Kind::Function && part.kind != Kind::Whole) continue;
    std::vector<outputs::OutputLine> kept;
    for (outputs::OutputLine& line : part.lines) {
      const bool is_label = part.kind == Kind::Function && kept.empty();
      line.is_detached = !kept.empty() && kept.back().number + 1 != line.number;
      const bool is_wanted = (options.filters.empty() || wanted.match(line.text)) && !unwanted.match(line.text);
      // An empty line can be checked only right after another line.
      if (is_label || (is_wanted && (!line.text.empty() || (!kept.empty() && !line.is_detached)))) kept.push_back(line);
      if (last.match(line.text)) break;
    }
    part.lines = std::move(kept);
    part.is_open_ended = false;
    part.lines_before = part.lines_after = 0;
    if (part.kind == Kind::Whole) part.kind = Kind::Text;
  }
  std::erase_if(parts, [](const outputs::Part& part) { return part.lines.empty(); });
}

}  // namespace checks::generate
