#include "oracle/draft.hpp"

#include <algorithm>

#include "greedy/greedy.hpp"

namespace oracle {

Draft::Draft(semantics::Source saved, const semantics::Options& options)
    : saved_(std::move(saved)),
      parsed_(parse_check_file({saved_.name(), canonical(std::string{saved_.text()}, options.blanks())}, options)) {}

bool Draft::passes(std::string_view input, semantics::Deadline deadline) const {
  return is_valid() && greedy::passes(file(), input, deadline);
}

Splice Draft::replace(std::string_view part, std::string text) const {
  const semantics::Source& folded = file().source();
  const semantics::Span span = folded.span_of(part);
  return {place_in(saved_, folded, span.begin).byte, place_in(saved_, folded, span.end).byte, std::move(text)};
}

std::string_view Draft::as_saved(std::string_view part) const {
  const Splice place = replace(part, {});
  return saved_.text().substr(place.begin, place.end - place.begin);
}

Splice Draft::retype(const semantics::Directive& directive, std::string_view suffix) const {
  const std::string_view rest = whole_text(directive).substr(directive.prefix.size());
  return replace(rest.substr(0, rest.find_first_of("{:")), std::string{suffix});
}

Draft Draft::with(std::vector<Splice> splices) const {
  return {{saved_.name(), spliced(saved_.text(), std::move(splices))}, file().options};
}

}  // namespace oracle
