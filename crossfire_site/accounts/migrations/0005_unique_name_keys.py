from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the last, since PostgreSQL alters no table whose rows have checks pending."""

    dependencies = [("accounts", "0004_name_keys")]

    operations = [
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("name_key", "namesake"), name="name_unique_in_any_case"
            ),
        ),
    ]
