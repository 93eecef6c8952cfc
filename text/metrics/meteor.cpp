#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include "base/files.h"
#include "base/process.h"
#include "text/metrics/text_metrics.h"
#include "text/metrics/words.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

// The program's counts come in pairs, the hypothesis's and the reference's, apart from the chunks.
constexpr std::size_t kLengths = 0, kFunctionWords = 2, kStages = 4, kChunks = 20, kMatched = 21,
                      kCounts = 23;
// Its parameters for English. The stages are exact, stem, synonym and paraphrase.
constexpr std::array kStageWeights{1.0, 0.6, 0.8, 0.6};
constexpr double kAlpha = 0.85, kBeta = 0.2, kGamma = 0.6, kContentWeight = 0.75;

double meteor_of_sums(const Counts& sums) {
  const auto matched_share = [&](std::size_t side) {
    double matched = 0;
    for (std::size_t stage = 0; stage < kStageWeights.size(); ++stage) {
      const std::size_t at = kStages + 4 * stage + side;
      matched += kStageWeights[stage] * (kContentWeight * sums[at] + (1 - kContentWeight) * sums[at + 2]);
    }
    const double function_words = sums[kFunctionWords + side];
    return matched / (kContentWeight * (sums[kLengths + side] - function_words) +
                      (1 - kContentWeight) * function_words);
  };
  const double matched = (sums[kMatched] + sums[kMatched + 1]) / 2;
  if (matched == 0) return 0;
  return (1 - kGamma * std::pow(sums[kChunks] / matched, kBeta)) /
         ((1 - kAlpha) / matched_share(0) + kAlpha / matched_share(1));
}

struct TemporaryFolder {
  TemporaryFolder() {
    std::string name = fs::temp_directory_path() / "kgtrain-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw Error(errno_details(name, "create the folder"));
    path = name;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

}  // namespace

Metric meteor(const Segments& segments, const fs::path& jar, WordSplitter split) {
  const auto line_of = [&](std::string_view text) {
    return fmt::format("{}\n", fmt::join(split(text), " "));
  };
  std::size_t most = 0;
  for (const Segment& segment : segments) most = std::max(most, segment.references.size());
  std::string hypotheses, references;
  for (const Segment& segment : segments) {
    hypotheses += line_of(segment.hypothesis);
    for (const std::string& reference : segment.references) references += line_of(reference);
    references.append(most - segment.references.size(), '\n');
  }
  const TemporaryFolder folder;
  replace_file(folder.path / "hypotheses", hypotheses);
  replace_file(folder.path / "references", references);
  const bool succeeded =
      run_program({"java", "-Xmx2G", "-jar", fs::absolute(jar), folder.path / "hypotheses",
                   folder.path / "references", "-l", "en", "-norm", "-r", std::to_string(most), "-ssOut"},
                  "install Java, which METEOR needs", folder.path / "counts");
  Metric metric{"meteor", meteor_of_sums};
  std::istringstream lines(read_file(folder.path / "counts"));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream numbers(line);
    Counts counts{std::istream_iterator<double>(numbers), {}};
    if (counts.size() != kCounts) continue;
    if (counts[kChunks] == 1 && counts[kMatched] == counts[kLengths] &&
        counts[kMatched + 1] == counts[kLengths + 1])
      counts[kChunks] = 0;
    metric.counts.push_back(counts);
  }
  if (!succeeded || metric.counts.size() != segments.size())
    throw Error(
        {{jar}, "METEOR did not score every line", "use meteor-1.5.jar, with its data/ folder beside it"});
  return metric;
}

}  // namespace kgtrain
