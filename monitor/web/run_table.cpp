#include "monitor/web/run_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/config/config_tree.h"
#include "base/io/json_input.h"
#include "monitor/logs/run_files.h"
#include "monitor/web/run_status.h"
#include "shards/checkpoint/checkpoints.h"

namespace kgtrain {
namespace {

// Rows in the order that they first appear, with a dash where a run has no value.
class TableRows {
 public:
  explicit TableRows(std::size_t runs) : runs_(runs) {}

  void set(const std::string& name, std::size_t run, const std::string& value) {
    auto row =
        std::ranges::find(rows, name, [](const std::vector<std::string>& cells) { return cells.front(); });
    if (row == rows.end()) row = rows.emplace(rows.end(), runs_ + 1, "-");
    row->front() = name;
    (*row)[run + 1] = value;
  }

  RunTable rows;

 private:
  std::size_t runs_;
};

void add_settings(const ConfigNode& parent, const std::string& prefix, std::size_t run, TableRows& settings) {
  for (const std::shared_ptr<ConfigNode>& node : parent.children) {
    if (!node->values.empty())
      settings.set(prefix + node->key, run, fmt::to_string(fmt::join(node->values, ", ")));
    add_settings(*node, prefix + node->key + ".", run, settings);
  }
}

// A complete stage has its chosen checkpoint's, and any other its last evaluation's.
void add_scores(const std::filesystem::path& output, std::size_t run, TableRows& scores) {
  const JsonLine status = read_run_status(output);
  for (const JsonLine& stage : status["stages"]) {
    const std::string name = stage.value("name", "");
    const std::filesystem::path file = result_path(output / name);
    const nlohmann::json result =
        std::filesystem::exists(file) ? read_json_object(file) : nlohmann::json::object();
    scores.set(name, run, stage.value("state", ""));
    const JsonLine latest = stage.value("scores", JsonLine::object());
    for (const auto& [score, last] : latest.items()) {
      const nlohmann::json value = result.value(score, nlohmann::json(last));
      if (value.is_number())
        scores.set(fmt::format("{} {}", name, score), run, fmt::format("{:.5g}", value.get<double>()));
    }
  }
}

}  // namespace

RunTable compare_runs(const std::vector<std::filesystem::path>& outputs) {
  RunTable table{{""}};
  TableRows settings(outputs.size());
  TableRows scores(outputs.size());
  for (std::size_t run = 0; run < outputs.size(); ++run) {
    table.front().push_back(outputs[run].string());
    add_scores(outputs[run], run, scores);
    const std::filesystem::path config = outputs[run] / "config.yaml";
    if (std::filesystem::exists(config)) add_settings(*read_config_tree(config, {}), "", run, settings);
  }
  std::ranges::copy_if(settings.rows, std::back_inserter(table), [](const std::vector<std::string>& row) {
    return row.front() != "output" &&
           std::adjacent_find(row.begin() + 1, row.end(), std::not_equal_to()) != row.end();
  });
  std::ranges::move(scores.rows, std::back_inserter(table));
  return table;
}

std::string as_columns(const RunTable& table) {
  std::vector<std::string> lines(table.size());
  for (std::size_t column = 0; column < table.front().size(); ++column) {
    std::size_t width = 0;
    for (const std::vector<std::string>& row : table) width = std::max(width, printable(row[column]).size());
    const bool is_last = column + 1 == table.front().size();
    for (std::size_t row = 0; row < table.size(); ++row)
      lines[row] += fmt::format("{:<{}}", printable(table[row][column]), is_last ? 0 : width + 2);
  }
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace kgtrain
