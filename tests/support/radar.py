"""A small market with several kinds of work, for recommendations."""

from tests.support.corpus import ad, publish

RESUME = "Sam Roe\n\nSkills\nPython, SQL, Airflow, Snowflake, Microsoft Excel\n"
ROLES = {
    "Data Engineer": "Python, SQL, Airflow and Snowflake",
    "Data Engineer, Streaming": "Python, Kafka, Apache Flink and Scala",
    "Data Engineer, Streaming Platform": "Kafka, Apache Flink and Scala",
    "Data Engineer, Reporting": "SQL, Tableau and Looker",
    "Data Engineer, Reporting Tools": "Tableau, Looker and Power BI",
    "Data Engineer Intern": "Python, SQL, Airflow and Snowflake",
    "Registered Nurse": "wound care, triage and phlebotomy",
    "Registered Nurse, Nights": "wound care and triage",
    "Accountant": "Microsoft Excel, payroll and QuickBooks",
    "Office Manager": "Microsoft Excel, payroll and scheduling",
    "Line Cook": "food safety and food preparation",
}


def role(title, skills, **fields):
    return ad(title, f"Requirements:\n- Experience with {skills}", **{"location": "Leeds, UK", **fields})


def publish_market():
    publish(*(role(title, skills) for title, skills in ROLES.items()))
