#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/data/data_sets.h"

namespace kgtrain {

// Downloads the files, which are all of one source, from its address or KGTRAIN_DATA_MIRROR. Each appears
// only when it is whole; a cut transfer is resumed.
void download_files(const std::filesystem::path& data, const std::vector<OfficialFile>& files);

}  // namespace kgtrain
