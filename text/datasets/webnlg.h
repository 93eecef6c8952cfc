#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/error.h"
#include "text/datasets/read_options.h"
#include "text/datasets/webnlg_release.h"
#include "text/triples/triple.h"

namespace kgtrain {

inline constexpr int kMaxTriplesInGraph = 256;

struct Verbalisation {
  std::string text;
  // The order of mention, as distinct indices into the triples. It can leave some out, and
  // is empty where the text is not annotated.
  std::vector<int> order;
  std::string language;  // Empty where the file does not say.
};

struct GraphEntry {
  Triples triples;  // Never empty.
  std::vector<Verbalisation> texts;
  Location origin;
  std::string id;
};

// Reads one split ("train", "dev" or "test") of a WebNLG release, plain or enriched: an archive or a folder,
// with its files in order of name.
std::vector<GraphEntry> read_webnlg_split(const std::filesystem::path& release, const std::string& split,
                                          WebnlgTask task = WebnlgTask::kGeneration,
                                          const ReadOptions& options = {});

std::vector<GraphEntry> read_webnlg_xml(const std::vector<ReleaseFile>& files,
                                        const std::filesystem::path& source);

// Throws if any entry has more than that many triples.
void require_at_most(std::int64_t triples, const std::vector<GraphEntry>& entries);

// Which of a split's entries are `seen`, have `unseen_entities` or are of `unseen_categories`, if the release
// says.
std::map<std::string, std::vector<std::int64_t>> read_parts(const std::filesystem::path& release,
                                                            const std::string& split, WebnlgTask task,
                                                            const std::vector<GraphEntry>& entries,
                                                            const ReadOptions& options = {});

}  // namespace kgtrain
