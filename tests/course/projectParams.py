STUDENT_CODE_DEFAULT = "multiAgents.py,search.py,searchAgents.py"
