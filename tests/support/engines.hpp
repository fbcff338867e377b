#pragma once

// tests/interface/released.cpp includes this, and is never edited. The engines come from compiled/.
#include "explore/regions/prepared_model.hpp"
