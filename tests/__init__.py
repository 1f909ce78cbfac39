from course_utils._utils.processes import block_slow_import

block_slow_import()
