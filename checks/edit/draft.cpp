#include "checks/edit/draft.hpp"

#include <algorithm>

#include "greedy/greedy.hpp"

namespace checks {

Draft::Draft(semantics::Source saved, const semantics::Options& options)
    : saved_(std::move(saved)),
      parsed_(parse_check_file({saved_.name(), canonical(std::string{saved_.text()}, options.blanks())}, options)) {}

bool Draft::passes(std::string_view input, semantics::Deadline deadline) const {
  return is_valid() && greedy::passes(file(), input, deadline);
}

semantics::Splice Draft::replace(std::string_view part, std::string text) const {
  return editor().replace(as_saved(part), std::move(text));
}

std::string_view Draft::as_saved(std::string_view part) const {
  const semantics::Source& folded = file().source();
  const semantics::Span span = folded.span_of(part);
  const std::size_t begin = place_in(saved_, folded, span.begin).byte;
  return saved_.text().substr(begin, place_in(saved_, folded, span.end).byte - begin);
}

semantics::Splice Draft::retype(const semantics::Directive& directive, std::string_view suffix) const {
  const std::string_view rest = whole_text(directive).substr(directive.prefix.size());
  return replace(rest.substr(0, rest.find_first_of("{:")), std::string{suffix});
}

Draft Draft::with(std::vector<semantics::Splice> splices) const {
  return {editor().apply(std::move(splices)), file().options};
}

}  // namespace checks
