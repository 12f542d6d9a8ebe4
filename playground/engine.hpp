// What the playground's page can ask of the engines. Requests and answers are JSON; web/types.d.ts has their fields.
#pragma once

#include <string>
#include <string_view>

namespace playground {

/// A fault in the user's files or flags is part of the answer, as `errorHtml`.
[[nodiscard]] std::string answer(std::string_view request);

}  // namespace playground

/// `answer` for JavaScript, which gives the result back to `whycheck_free`.
extern "C" char* whycheck_answer(const char* request);
extern "C" void whycheck_free(const char* text);
