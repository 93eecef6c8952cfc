#pragma once

namespace kgtrain {

// Makes the process keep the memory that it frees and back large tensors with huge pages, so that a steady
// step takes no page faults. run_job calls it at start-up.
void keep_freed_memory();

// Hands what is free back to the system, as between two stages.
void release_freed_memory();

}  // namespace kgtrain
