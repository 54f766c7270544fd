from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0001_initial")]

    operations = [
        migrations.RenameModel(old_name="Task", new_name="Exercise"),
        migrations.AlterField(
            model_name="exercise",
            name="room",
            field=models.ForeignKey(
                db_index=False, on_delete=models.CASCADE, related_name="exercises", to="rooms.room"
            ),
        ),
    ]
