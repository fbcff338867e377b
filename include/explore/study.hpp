#pragma once

// All that the explore program does, from a model and a table to text, JSON and pictures.

#include "explore/data/background_sample.hpp"
#include "explore/present/batch_summary.hpp"
#include "explore/present/csv.hpp"
#include "explore/present/present.hpp"
#include "explore/study/study.hpp"
#include "explore/view/audit.hpp"
#include "explore/view/live.hpp"
#include "explore/view/save.hpp"
#include "explore/view/study_pictures.hpp"
