from course_utils.cli import course

if __name__ == "__main__":
    course(prog_name="course")
