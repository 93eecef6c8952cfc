#pragma once

#include <filesystem>
#include <vector>

#include "text/datasets/webnlg.h"

namespace kgtrain {

// Keeps the texts of the options' language. Texts in several, with none chosen, are an InputError. Among
// tagged texts one without a tag is English, as in WebNLG; if no text has a tag, all are kept.
void keep_one_language(std::vector<GraphEntry>& entries, const ReadOptions& options,
                       const std::filesystem::path& source);

}  // namespace kgtrain
