#include <fmt/format.h>

#include "report/findings/findings.hpp"
#include "report/page.hpp"
#include "report/page/frame.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

std::string filters_of(const FindingsReport& report) {
  std::string html =
      R"(<div id="totals" class="controls" role="group" aria-label="Totals by rule; press one to filter">)";
  for (const auto& [rule, count] : report.totals())
    html += fmt::format(R"(<button type="button" aria-pressed="false" data-rule="{0}">{0} <b>{1}</b></button>)", rule,
                        count);
  return html + R"(</div>
<div id="filters" class="controls"><input id="file-filter" type="search" autocomplete="off" placeholder="Filter by file" aria-label="Filter by file"><span id="shown" class="dim" aria-live="polite"></span></div>
)";
}

}  // namespace

std::string html_of_findings(const FindingsReport& report) {
  const Style style{.coloured = true};
  std::string html =
      fmt::format("<p>{}</p>\n{}", escaped(summary_of(report)), report.findings.empty() ? "" : filters_of(report));
  std::size_t number = 0;
  for (const ListedFinding& each : report.findings) {
    html += fmt::format(
        R"(<section class="finding" data-rule="{0}" data-file="{1}" id="finding-{6}"><h3><span class="badge {2}">{0}</span> <a href="#finding-{6}">{3}</a></h3><pre>{4}</pre><p class="prose">{5}</p></section>)"
        "\n",
        facts_of(each.finding().rule).id, escaped(semantics::printable(each.file)),
        severity_of(each.finding()) == "error" ? "bad" : "warn", escaped(place_of(each)),
        coloured_html(pointing_at(each.quoted_finding.line, each.finding().column, 0, style, Colour::Green) +
                      reproducer_of(each)),
        escaped(semantics::printable(describe(each))), ++number);
  }
  if (const std::string remarks = remarks_of(report, style); !remarks.empty())
    html += "<pre>" + coloured_html(remarks) + "</pre>\n";
  return report.findings.empty() ? html : html + script_element(page::findings_script);
}

std::string render_html(const FindingsReport& report) {
  const std::string title = wording::counted(report.findings.size(), "finding");
  return fmt::format("{}<div id=\"index\">\n<h1 class=\"{}\">{}</h1>\n{}</div>\n", start_page(title),
                     report.findings.empty() && report.unreadable.empty() ? "good" : "bad", title,
                     html_of_findings(report));
}

}  // namespace report
