#pragma once

// Defines the instance that EXPLORE_COMPILED_ONCE (explore/core/compiled.hpp) declares.
#define EXPLORE_INSTANTIATE(function) template decltype(function<double>) function<double>
