// The index has no script of its own. Each failure's page is inside it, so that one file can be passed around.
#include <fmt/format.h>

#include "report/findings/findings.hpp"
#include "report/page/index_page.hpp"
#include "report/review/review.hpp"
#include "report/run/run.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

constexpr std::size_t most_page_bytes = 20U << 20U;

std::string shown(std::string_view bytes) { return escaped(semantics::printable(bytes)); }

std::string link_to(const RunReport& report, std::size_t index) {
  return fmt::format(R"(<a href="#failure-{}">{}</a>)", index + 1, shown(report.failures[index].name));
}

std::string badge(const ReportedFailure& failure) {
  return fmt::format(R"(<span class="badge {}">{}</span>)", failure.is_pitfall() ? "warn" : "bad", label_of(failure));
}

std::string table_of_failures(const RunReport& report) {
  if (report.failures.empty()) return {};
  std::string html = "<h2>Failures</h2>\n<table><tr><th>why<th>test<th>RUN line<th>verdict\n";
  for (std::size_t index = 0; index < report.failures.size(); ++index) {
    const suite::Failure& failure = report.failures[index].failure;
    html += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}\n", badge(report.failures[index]), link_to(report, index),
                        failure.run_line ? std::to_string(failure.run_line->value()) : "", shown(failure.verdict));
  }
  return html + "</table>\n";
}

std::string html_of_causes(const RunReport& report) {
  std::string html = report.causes.all().empty() ? "" : "<h2>Causes</h2>\n";
  for (const suite::Cause& cause : report.causes.all()) {
    html += fmt::format("<details><summary>{}. {}: {}</summary><ul>", cause.number,
                        wording::counted(cause.tests.size(), "test"), escaped(describe(cause)));
    for (const std::size_t index : cause.tests) html += "<li>" + link_to(report, index);
    html += "</ul></details>\n";
  }
  return html;
}

std::string sections_of_failures(const RunReport& report) {
  std::string html;
  for (std::size_t index = 0; index < report.failures.size(); ++index) {
    const ReportedFailure& failure = report.failures[index];
    html += fmt::format("<section id=\"failure-{}\"><h2>{} {}</h2>\n<pre>{}</pre>\n", index + 1, badge(failure),
                        shown(failure.name), escaped(failure_details(failure, {})));
    for (const ExplainedCall& call : failure.calls) {
      if (call.page.empty()) continue;
      html +=
          html.size() + call.page.size() > most_page_bytes
              ? "<p>To see the checks beside the input, add --format=html to the explain command.</p>\n"
              : fmt::format(
                    R"(<details><summary>The checks beside the input</summary><iframe title="{}" sandbox="allow-scripts" loading="lazy" srcdoc="{}"></iframe></details>)"
                    "\n",
                    shown(failure.name), escaped(call.page));
    }
    html += "</section>\n";
  }
  return html;
}

}  // namespace

std::string render_html(const RunReport& report) {
  std::string html = start_index_page(count_line(report.results), report.results.status == 0);
  for (const std::string& note : report.notes) html += "<p>" + shown(note) + "</p>\n";
  return html + html_of_causes(report) + table_of_failures(report) + sections_of_failures(report) +
         (report.audit ? html_of_findings(*report.audit) : "");
}

}  // namespace report
